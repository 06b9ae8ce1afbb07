import type { ForgeSetup } from '@/lib/integrations/forges/description-types';

export const gitlabSetup: ForgeSetup = {
  signIn: {
    address: { label: 'Server', initial: 'gitlab.com', example: 'gitlab.com, or the address of your own server' },
    replyAccess: 'Reply and resolve in the inbox too. GitLab lets such a token do all that you can.',
    tokenAdvice: (access) => `The link asks for the one scope ${access === 'reply' ? 'api' : 'read_api'}.`,
  },
  repositoryExample: 'group/project',
  involvedHint: 'Whatever you wrote, review, are assigned to or have a to-do in.',
  expiryNotReported: 'GitLab gave no expiry date for the token.',
  rulesAccessFix: 'Ask for a role in the project that may see its approval rules.',
};
