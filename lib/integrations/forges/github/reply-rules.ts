import type { ReplyRules } from '@/lib/integrations/forges/reply-types';

export const githubReplyRules: ReplyRules = {
  maxChars: 65_536,
  typedMention: ({ mention }) => `@${mention}`,
  replyAccessFix:
    'It needs “Pull requests: Read and write” here, and “Contents: Read and write” to resolve. A classic token needs the scope “repo”.',
  accessHint: '“Pull requests: Read and write”, and to resolve “Contents: Read and write”',
  resolveAccessFix: 'It needs the permissions “Pull requests” and “Contents” here, each “Read and write”.',
  lockedTo: 'people with write access',
};
