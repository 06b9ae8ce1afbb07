import { readEach } from '@/lib/integrations/forges/common/one-by-one';
import type { ForgeCredential, Reader } from '@/lib/integrations/forges/types';
import { openChange } from './change';
import { openClient } from './client';
import { conversationReader } from './conversations';
import { identify } from './identity';
import { listOpen } from './listing';
import { findEmail } from './people';
import { findRepositories, recentRepositories } from './repositories';
import type { MergeRequestNode } from './schema';
import { readStats } from './stats';
import { readThreadCode } from './thread-code';

export function openGitLabReader(credential: ForgeCredential): Reader {
  const client = openClient(credential);
  // The listing fills this map, by pull request id, and the conversation reader reuses its entries.
  const listed = new Map<string, MergeRequestNode>();
  return {
    identify: () => identify(client),
    clockOffset: client.clockOffset,
    // There is no access to check for each organisation, since a token sees whatever its user does.
    organisations: async () => [],
    recentRepositories: () => recentRepositories(client),
    findRepositories: (names) => findRepositories(client, names),
    listOpen: (scope) => listOpen(client, scope, listed),
    ...conversationReader(client, listed),
    openChange: (pull) => openChange(client, pull),
    readThreadCode: (pull, thread, cached) => readThreadCode(client, pull, thread, cached),
    readStats: (pulls) => readEach(pulls, (pull) => readStats(client, pull)),
    findEmail: (person) => findEmail(client, person),
  };
}
