import type { ReplyRules } from '@/lib/integrations/forges/reply-types';

export const githubReplyRules: ReplyRules = {
  maxChars: 65_536,
  typedMention: ({ mention }) => `@${mention}`,
  replyAccessFix:
    'It needs the permission “Pull requests: Read and write” here, or as a classic token the scope “repo”.',
  resolveAccessFix: 'It needs the permissions “Pull requests” and “Contents” here, each “Read and write”.',
  lockedTo: 'people with write access',
};
