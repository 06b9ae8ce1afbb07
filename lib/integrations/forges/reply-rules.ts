import type { Forge } from '@/lib/core/types/conversation';
import { azureDevOpsReplyRules } from './azure-devops/reply-rules';
import { githubReplyRules } from './github/reply-rules';
import { gitlabReplyRules } from './gitlab/reply-rules';
import type { ReplyRules } from './reply-types';

export const REPLY_RULES: Record<Forge, ReplyRules> = {
  github: githubReplyRules,
  'azure-devops': azureDevOpsReplyRules,
  gitlab: gitlabReplyRules,
};
