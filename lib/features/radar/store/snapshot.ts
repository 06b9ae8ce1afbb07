import { database } from '@/lib/core/database/database';
import { isScanning } from '@/lib/core/locks';
import { withDefaults } from '@/lib/core/settings/store';
import { withTimeLimit } from '@/lib/features/radar/replies/status';
import type { Snapshot } from '@/lib/features/radar/types';
import { keyRangesOf } from './ranges';
import { readUnsavedScan } from './scan';

export async function readSnapshot(): Promise<Snapshot> {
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
  const verdicts = tx.objectStore('verdicts').getAll();
  const [settings, accounts, pulls, followed, scan, triage, drafts, replies, unsavedScan, scanning] = await Promise.all(
    [
      tx.objectStore('settings').get('settings'),
      tx.objectStore('accounts').getAll(),
      verdicts,
      tx.objectStore('followed').getAll(),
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
