import { database } from '@/lib/core/database/database';
import type { CacheKey } from '@/lib/core/database/schema';
import { isScanning } from '@/lib/core/locks';
import { withDefaults } from '@/lib/core/settings/store';
import { withTimeLimit } from '@/lib/features/radar/replies/status';
import type { Snapshot } from '@/lib/features/radar/types';
import { keyRangesOf } from './ranges';
import { readUnsavedScan } from './scan';

interface PullStore<Value> {
  get(key: CacheKey): Promise<Value | undefined>;
  getAll(): Promise<Value[]>;
}

/** With `only`, the snapshot has just those pull requests. */
export async function readSnapshot(only?: CacheKey[]): Promise<Snapshot> {
  const readPulls = async <Value>(store: PullStore<Value>): Promise<Value[]> =>
    only ? (await Promise.all(only.map((key) => store.get(key)))).filter((each) => each !== undefined) : store.getAll();
  const tx = (await database()).transaction([
    'settings',
    'accounts',
    'verdicts',
    'followed',
    'scan',
    'triage',
    'drafts',
    'replies',
  ]);
  const verdicts = readPulls(tx.objectStore('verdicts'));
  const [settings, accounts, pulls, followed, scan, triage, drafts, replies, unsavedScan, scanning] = await Promise.all(
    [
      tx.objectStore('settings').get('settings'),
      tx.objectStore('accounts').getAll(),
      verdicts,
      readPulls(tx.objectStore('followed')),
      tx.objectStore('scan').get('scan'),
      // The triage store holds years of decisions, so only the key ranges of the stored pull requests are read.
      verdicts.then((stored) =>
        Promise.all(keyRangesOf(stored).map((range) => tx.objectStore('triage').getAll(range))),
      ),
      tx.objectStore('drafts').getAll(),
      tx.objectStore('replies').getAll(),
      readUnsavedScan(),
      isScanning(),
    ],
  );
  accounts.sort((a, b) => a.addedAt - b.addedAt);
  return {
    settings: withDefaults(settings),
    accounts,
    pulls,
    followed,
    scan: unsavedScan ?? scan ?? null,
    scanning,
    triage: triage.flat(),
    drafts,
    replies: replies.map((reply) => withTimeLimit(reply, Date.now())),
  };
}
