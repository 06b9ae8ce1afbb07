import type { ForgeCredential, Reader } from '@/lib/integrations/forges/types';
import { openChange } from './change';
import { openClient } from './client';
import { conversationReader } from './conversations';
import { identify } from './identity';
import { listOpen } from './listing';
import { checkOrganisations } from './organisations';
import { findEmail } from './people';
import { findRepositories, recentRepositories } from './repositories';
import { findResolved } from './resolved-threads';
import { readStats } from './stats';
import { readThreadCode } from './thread-code';

export function openGitHubReader(credential: ForgeCredential): Reader {
  const client = openClient(credential);
  return {
    identify: () => identify(client),
    clockOffset: client.clockOffset,
    organisations: () => checkOrganisations(client),
    recentRepositories: () => recentRepositories(client),
    findRepositories: (names) => findRepositories(client, names),
    listOpen: (scope) => listOpen(client, scope),
    ...conversationReader(client),
    findResolved: (pulls, readStored) => findResolved(client, pulls, readStored),
    openChange: (pull) => openChange(client, pull),
    readThreadCode: (pull, thread, cached) => readThreadCode(client, pull, thread, cached),
    readStats: (pulls) => readStats(client, pulls),
    findEmail: (person) => findEmail(client, person),
  };
}
