import { siteName } from '../addresses/paths';
import type { Account } from '../model/account';
import type { Forge } from '../model/conversation';

interface Described {
  name: string;
  /** Repositories are grouped in projects, which can be followed whole. */
  hasProjects: boolean;
  /** What "wherever I am involved" finds there. */
  involved: string;
}

export const FORGES: Record<Forge, Described> = {
  github: {
    name: 'GitHub',
    hasProjects: false,
    involved: 'Whatever you wrote, review, commented on or are mentioned in.',
  },
  'azure-devops': {
    name: 'Azure DevOps',
    hasProjects: true,
    involved: 'Every active pull request of the projects that you choose.',
  },
  gitlab: {
    name: 'GitLab',
    hasProjects: false,
    involved: 'Whatever you wrote, review, are assigned to or have a to-do in.',
  },
};

/** Tells one account of a site from another. */
export function accountName({ site, organisation }: Pick<Account, 'site' | 'organisation'>): string {
  return organisation ? `${siteName(site)} (${organisation})` : siteName(site);
}
