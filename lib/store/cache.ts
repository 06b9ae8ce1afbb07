import type { PullRef, PullRequest } from '../model/conversation';
import type { JudgedPull } from '../model/records';
import { database } from './database';
import { KEYED_BY_URL, moveKeys } from './renaming';
import type { CacheKey } from './schema';

export function cacheKey({ repository, id }: PullRef): CacheKey {
  return [repository.host, id];
}

export async function readConversation(pull: PullRef): Promise<PullRequest | undefined> {
  return (await database()).get('conversations', cacheKey(pull));
}

/** Stores conversations with their verdicts, and forgets those in `gone` unless the backlog has them. All or nothing. */
export async function updateCache(
  read: { pull: PullRequest; judged: JudgedPull }[],
  gone: PullRef[] = [],
): Promise<void> {
  const tx = (await database()).transaction(['conversations', 'verdicts', 'backlog', ...KEYED_BY_URL], 'readwrite');
  const [conversations, verdicts] = [tx.objectStore('conversations'), tx.objectStore('verdicts')];
  const write = async (): Promise<void> => {
    for (const { pull, judged } of read) {
      const stored = await verdicts.get(cacheKey(pull));
      const tracked = judged.tracked || Boolean(stored?.tracked);
      // A scan and an open page can read the same pull request at once; the slower must not undo the later.
      if (stored && stored.readAt > judged.readAt && stored.readAt <= Date.now()) {
        await verdicts.put({ ...stored, tracked });
        continue;
      }
      if (stored && stored.url !== pull.url) {
        const { forge } = pull.repository;
        await moveKeys(tx, `${forge}|${stored.url}|`, `${forge}|${pull.url}|`);
      }
      await Promise.all([conversations.put(pull), verdicts.put({ ...judged, tracked })]);
    }
    await Promise.all(
      gone.map(cacheKey).map(async (key) => {
        await verdicts.delete(key);
        if (!(await tx.objectStore('backlog').count(key))) await conversations.delete(key);
      }),
    );
  };
  await Promise.all([write(), tx.done]);
}
