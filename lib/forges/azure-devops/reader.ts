import { siteName } from '../../addresses/paths';
import type { Credential, Reader } from '../../model/reader';
import { readEach } from '../batches';
import { aboutPull, attempt } from '../failure';
import { openChange } from './change';
import { openClient } from './client';
import { readConversation } from './conversations';
import { identify } from './identity';
import { listOpen } from './listing';
import { findRepositories, recentRepositories } from './repositories';
import type { PullNode } from './schema';

export function openAzureDevOpsReader(credential: Credential): Reader {
  const client = openClient(credential);
  const listed = new Map<string, PullNode>();
  return {
    identify: () => identify(client),
    // An account is for one organisation, so signing in has checked it.
    organisations: async () => [],
    recentRepositories: () => recentRepositories(client),
    findRepositories: (names) => findRepositories(client, names),
    listOpen: (scope) => listOpen(client, scope, (id, node) => listed.set(id, node)),
    read: (pulls) => readEach(pulls, ({ id, number }) => readConversation(client, number, listed.get(id))),
    readAt: ({ repositoryUrl, number }) =>
      attempt(credential.site, aboutPull(siteName(repositoryUrl), number), () => readConversation(client, number)),
    openChange: (pull) => openChange(client, pull),
    findEmail: async ({ email }) => email ?? null,
  };
}
