import type { TokenAccess } from '@/lib/core/types/account';
import type { ForgeSetup } from '@/lib/integrations/forges/description-types';
import { newClassicTokenUrl, parseOrganisation } from './urls';

/** The fields have the names that GitHub's form gives them. */
function tokenSteps(organisation: string | null, access: TokenAccess): { field: string; choice: string }[] {
  const members = organisation ? ', and the organisation permission Members' : '';
  const permissions =
    access === 'reply'
      ? `Pull requests and Contents, each Read and write; Commit statuses${members}, Read-only.`
      : `Pull requests, Contents and Commit statuses${members}, each Read-only.`;
  return [
    {
      field: 'Resource owner',
      choice: organisation
        ? `choose ${organisation}. Do this first, since it clears the permissions.`
        : 'your own account. For an organisation’s repositories, type its name above first.',
    },
    { field: 'Repository access', choice: 'All repositories, or select those to scan.' },
    { field: 'Permissions', choice: `${organisation ? 'add' : 'check for'} ${permissions}` },
  ];
}

export const githubSetup: ForgeSetup = {
  signIn: {
    address: {
      label: 'Server',
      initial: 'github.com',
      example: 'github.com, NAME.ghe.com, or the address of your Enterprise Server',
    },
    replyAccess: 'Reply and resolve in the inbox too. GitHub lets such a token push code.',
    tokenAdvice: () => 'Such a token covers one owner.',
    tokenSteps: { label: 'What to choose on GitHub', steps: tokenSteps },
    otherToken: {
      before: 'For several, add a token for each, or use a',
      link: 'classic token',
      after: ', which cannot be read-only.',
      url: newClassicTokenUrl,
    },
  },
  repositoryExample: 'owner/repo',
  involvedHint: 'Whatever you wrote, review, commented on or are mentioned in.',
  rulesAccessFix: 'Give the token the permission Contents: Read-only there.',
  noTeams:
    'The token shows none. If you are in one, give it the organisation’s permission Members: Read-only, or the scope read:org.',
  parseOrganisation,
};
