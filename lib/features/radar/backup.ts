import * as v from 'valibot';
import {
  Amount,
  Hash,
  Instant,
  listOf,
  optionalList,
  TimeOfDay,
  TrimmedText,
  Weekdays,
} from '@/lib/core/backup/fields';
import { byKey, mergeRecords, preferNewer } from '@/lib/core/backup/transaction';
import type { BackupSection, MergeTransaction } from '@/lib/core/backup/types';
import type { Settings } from '@/lib/core/settings/types';
import { formatList } from '@/lib/core/text/grammar';
import { SHARED } from '@/lib/core/text/strings';
import { formatTimeOfDay } from '@/lib/core/text/times';
import { distinctBy } from '@/lib/core/utils/distinct';
import { pullKey } from '@/lib/core/utils/keys';
import { ServiceName } from '@/lib/integrations/channels/backup';
import { destinationName } from '@/lib/integrations/channels/strings';
import { PULL_FIELDS } from '@/lib/integrations/forges/backup';
import type { AlertRecord } from './alerts/types';
import { EXPECTED, ItemKey, REPORTED_FIELDS, RowKey, SavedTriage } from './backup-fields';
import { keyPrefixOf, keyPrefixOfItem } from './item-keys';
import type { Draft } from './replies/types';
import type { TriageRecord } from './triage/types';
import type { FollowedPull, LedgerEntry } from './types';

const Team = v.object({
  id: TrimmedText,
  handle: TrimmedText,
  mention: TrimmedText,
  name: v.nullable(TrimmedText),
  kind: v.picklist(['person', 'team', 'other']),
});

type SavedSettings = Pick<
  Settings,
  'windowDays' | 'scanMinutes' | 'people' | 'nicknames' | 'teams' | 'alerts' | 'quietHours'
> &
  Partial<Pick<Settings, 'countOlder' | 'watchedSince'>>;

interface Records {
  triage: TriageRecord[];
  ledger: LedgerEntry[];
  followed: FollowedPull[];
  alerts: AlertRecord[];
  drafts: Draft[];
}

export const radarBackup: BackupSection<SavedSettings, Records> = {
  settings: {
    schema: v.object({
      windowDays: v.nullable(v.picklist([7, 14, 30])),
      countOlder: v.optional(v.boolean()),
      watchedSince: v.optional(v.record(TrimmedText, Instant)),
      scanMinutes: v.pipe(
        v.number(EXPECTED.minutes),
        v.check((minutes) => Number.isInteger(minutes) && minutes >= 1 && minutes <= 30, EXPECTED.minutes),
      ),
      people: listOf(
        v.object({
          host: TrimmedText,
          id: TrimmedText,
          handle: TrimmedText,
          treatAs: v.picklist(['person', 'automation']),
        }),
      ),
      nicknames: listOf(v.pipe(TrimmedText, v.regex(/^(?=.*\p{L}).{2,40}$/u, EXPECTED.nickname))),
      teams: listOf(v.object({ host: TrimmedText, team: Team })),
      alerts: v.boolean(),
      quietHours: v.nullable(v.object({ from: TimeOfDay, to: TimeOfDay })),
    }),
    // The digest's schedule is left out here, because the file holds it under `sending`, to be restored switched off.
    toFile: () => ({ digest: undefined }),
    merge: (current, saved) => ({
      watchedSince: { ...current.watchedSince, ...saved.watchedSince },
      people: distinctBy([...current.people, ...saved.people], ({ host, id }) => `${host} ${id}`),
      nicknames: distinctBy([...current.nicknames, ...saved.nicknames], (name) => name.toLowerCase()),
      teams: distinctBy([...current.teams, ...saved.teams], ({ host, team }) => `${host} ${team.id}`),
    }),
  },
  records: {
    schema: v.object({
      triage: v.array(SavedTriage),
      ledger: v.array(v.object({ key: ItemKey, ...REPORTED_FIELDS, wordingHash: v.optional(Hash) })),
      followed: optionalList(
        v.object({
          ...PULL_FIELDS,
          hasOpenRequest: v.boolean(),
          requests: v.record(TrimmedText, v.picklist(['counted', 'due'])),
        }),
      ),
      // The notifications of the browser that made the backup are not showing in this one.
      alerts: optionalList(v.object({ key: ItemKey, blocking: v.boolean(), shownIn: v.fallback(v.null(), null) })),
      // Replies that are under way are left out, so that restoring a file can never send anything.
      drafts: optionalList(
        v.object({
          key: RowKey,
          commentId: TrimmedText,
          url: v.pipe(TrimmedText, v.startsWith('https://', EXPECTED.url)),
          text: v.string(),
          userId: v.optional(TrimmedText),
          at: Instant,
        }),
      ),
    }),
    stores: ['triage', 'ledger', 'followed', 'alerts', 'drafts'],
    async read(tx) {
      const followed = await tx.objectStore('followed').getAll();
      const alerts = await tx.objectStore('alerts').getAll();
      const followedPrefixes = new Set(followed.map(keyPrefixOf));
      return {
        triage: await tx.objectStore('triage').getAll(),
        ledger: await tx.objectStore('ledger').getAll(),
        followed,
        drafts: await tx.objectStore('drafts').getAll(),
        // Years of alerts for pull requests that have closed would only make the file large.
        alerts: alerts.filter(({ key }) => followedPrefixes.has(keyPrefixOfItem(key))),
      };
    },
    merge: (tx, { triage, ledger, followed, alerts, drafts }) =>
      Promise.all([
        mergeRecords(tx.objectStore('triage'), triage, byKey, preferNewer),
        mergeLedger(tx, ledger),
        mergeRecords(tx.objectStore('followed'), followed, pullKey, (local, saved) => ({
          ...local,
          requests: { ...saved.requests, ...local.requests },
        })),
        mergeRecords(tx.objectStore('alerts'), alerts, byKey),
        mergeRecords(tx.objectStore('drafts'), drafts, byKey, preferNewer),
      ]),
  },
  count: (_settings, { ledger, triage }) => ({ reported: ledger.length, triage: triage.length }),
  payloads: [
    v.looseObject({ kind: v.literal('digest'), pulls: Amount, highPriority: Amount, left: Amount }),
    v.looseObject({ kind: v.literal('reply'), action: v.picklist(['post', 'resolve']), pull: TrimmedText }),
  ],
  sending: {
    digest: {
      schema: v.object({
        channel: ServiceName,
        times: listOf(TimeOfDay),
        weekdays: Weekdays,
        quotesComments: v.optional(v.boolean()),
      }),
      read: ({ digest }) => digest ?? undefined,
      switchOn: (saved, { digest }) => ({ digest: { ...digest, ...saved } }),
      describe: ({ channel, times, weekdays, quotesComments }) => ({
        name: 'Digest',
        detail: `To ${destinationName(channel)} at ${formatList(times.map(formatTimeOfDay))} on ${formatList(weekdays.map((day) => SHARED.weekday(day, 'long')))}${quotesComments ? ', with the words of each request' : ''}`,
      }),
    },
  },
};

/** Of two entries for one item, the one that was reported later wins. */
export function mergeLedger(tx: MergeTransaction, entries: LedgerEntry[]): Promise<void> {
  return mergeRecords(tx.objectStore('ledger'), entries, byKey, (local, saved) => {
    if (Date.parse(local.reportedAt) >= Date.parse(saved.reportedAt)) return local;
    // `state.json` has no wording hash, but the local one is still right if the content is the same.
    return { ...(local.contentHash === saved.contentHash && local), ...saved };
  });
}
