import type { ForgeSetup } from '@/lib/integrations/forges/description-types';

export const azureDevOpsSetup: ForgeSetup = {
  signIn: {
    address: {
      label: 'Organisation or collection',
      initial: '',
      example: 'dev.azure.com/NAME, NAME.visualstudio.com, or SERVER/tfs/COLLECTION',
    },
    replyAccess: 'Reply and resolve in the inbox too.',
    tokenAdvice: (access) =>
      access === 'reply'
        ? 'Make it for this organisation, with Code (Read) and, under “Show all scopes”, Pull Request Threads (Read & write). Server 2020 and earlier need Code (Read & write) instead.'
        : 'Make it for this organisation, with the one scope Code (Read).',
  },
  repositoryExample: 'Project, Project/Repository',
  involvedHint: 'Every active pull request of the projects that you choose.',
  rulesAccessFix: 'Check that the token has the scope Code (Read), and that you may see the branch’s policies.',
  expiryNotReported: 'Azure DevOps does not say when the token expires.',
};
