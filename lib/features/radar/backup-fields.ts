// How a backup and `state.json` write the radar's keys and records.

import * as v from 'valibot';
import { Hash, Instant, TrimmedText } from '@/lib/core/backup/fields';
import { FORGE_IDS } from '@/lib/core/types/conversation';
import { MARK_KINDS, TRIAGE_KINDS } from './triage/types';

/** What an invalid value should look like. Each text completes the import error "FIELD is VALUE, but should be …". */
export const EXPECTED = {
  key: 'like github|PULL REQUEST URL|review-comment|ID',
  muteKey: 'like github|PULL REQUEST URL|',
  time: 'a time with its zone, like 2026-01-31T09:00:00Z',
  nickname: 'a name of 2 to 40 characters',
  url: 'an address that starts with https://',
  minutes: 'a whole number from 1 to 30',
};

/** A key that starts with `FORGE|PULL REQUEST URL|`. The forge is accepted in any case, and stored in lower case. */
const keyEndingIn = (ending: string) =>
  v.pipe(
    TrimmedText,
    v.transform((key) => key.replace(/^[^|]*/, (forge) => forge.toLowerCase())),
    v.regex(new RegExp(String.raw`^(?:${FORGE_IDS.join('|')})\|https://[^|]+${ending}$`), EXPECTED.key),
  );

/** `FORGE|PULL REQUEST URL|KIND OF COMMENT|COMMENT ID`. */
export const ItemKey = keyEndingIn(String.raw`(?:\|[^|]+){2}`);

/** The key of a row in any view, or of a mark on one. It may have more parts than a comment's, such as `|promise`. */
export const RowKey = keyEndingIn(String.raw`(?:\|[^|]+){2,}`);

/** `FORGE|PULL REQUEST URL|`, the start of the keys of all that pull request's items. */
const MuteKey = v.pipe(TrimmedText, v.regex(/^[a-z-]+\|https:\/\/[^|]+\|$/, EXPECTED.muteKey));

/** Stored as written, so that an export gives back the same text. */
const Timestamp = v.pipe(
  TrimmedText,
  v.isoTimestamp(EXPECTED.time),
  v.check((time) => !Number.isNaN(Date.parse(time)), EXPECTED.time),
);

/** A ledger entry as both a backup and `state.json` write it. */
export const REPORTED_FIELDS = { sourceUpdatedAt: Timestamp, contentHash: Hash, reportedAt: Timestamp };

const ITEM_FIELDS = { key: ItemKey, contentHash: Hash, wordingHash: Hash };

/** An item that an outbox record reports. */
export const ReportedItemSchema = v.object({ ...ITEM_FIELDS, sourceUpdatedAt: Instant });

const TRIAGE_FIELDS = { key: RowKey, contentHash: v.optional(Hash), wordingHash: v.optional(Hash), at: Instant };

export const SavedTriage = v.variant('kind', [
  v.object({
    ...TRIAGE_FIELDS,
    kind: v.picklist([...TRIAGE_KINDS.filter((kind) => kind !== 'snoozed' && kind !== 'muted'), ...MARK_KINDS]),
  }),
  v.object({ ...TRIAGE_FIELDS, kind: v.literal('snoozed'), until: Instant }),
  v.object({ key: MuteKey, kind: v.literal('muted'), at: Instant }),
]);
