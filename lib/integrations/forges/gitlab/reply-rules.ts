import type { ReplyRules } from '@/lib/integrations/forges/reply-types';

const ACCESS_FIX = 'Replace it with one that has the scope “api”.';

export const gitlabReplyRules: ReplyRules = {
  maxChars: 1_000_000,
  typedMention: ({ mention }) => `@${mention}`,
  replyAccessFix: ACCESS_FIX,
  resolveAccessFix: ACCESS_FIX,
  accessHint: 'the scope “api”',
  lockedTo: 'the project’s members',
};
