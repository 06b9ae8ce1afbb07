import { announceChange } from '@/lib/core/messaging/send';
import type { Outbox } from '@/lib/core/outbox/outbox';
import type { SendFailure, SendOutcome } from '@/lib/core/outbox/outcome';
import { deleteSends } from '@/lib/core/outbox/store';
import type { OutboxRecord } from '@/lib/core/outbox/types';
import type { Settings } from '@/lib/core/settings/types';
import type { Instant } from '@/lib/core/types/conversation';
import { hasProvisionalVerdicts, healthOf } from '@/lib/features/radar/report/health';
import type { Snapshot } from '@/lib/features/radar/types';
import { SERVICES } from '@/lib/integrations/channels/channels';
import { isServiceDown, postToChannel } from '@/lib/integrations/channels/post';
import { refused } from '@/lib/integrations/channels/service';
import type { ServiceName } from '@/lib/integrations/channels/types';
import { type ComposedDigest, composeDigest, gapKeys, readUnreported } from './compose';
import type { DigestRecord, DigestSend } from './outbox';
import { withDigestOutbox } from './outbox';
import { activeSchedule } from './schedule';

const MAX_OUTBOX_RECORDS = 20;

export const digestId = (dueAt: number): string => `digest|${dueAt}`;

export function digestsIn(records: OutboxRecord[]): DigestRecord[] {
  return records.filter((each): each is DigestRecord => each.about.kind === 'digest');
}

/** Returns the schedule's channel or, if there is no schedule, the first channel that is set up. */
export function digestChannel(settings: Settings): ServiceName | undefined {
  if (settings.digest) return activeSchedule(settings)?.channel;
  return (Object.keys(SERVICES) as ServiceName[]).find((name) => settings.channels[name]);
}

/** Finds a send, whether a digest or not, that the channel answered with a rate limit that is still in force. */
export function findRateLimit(
  channel: ServiceName | undefined,
  records: OutboxRecord[],
  now: Instant,
): (OutboxRecord & SendFailure) | undefined {
  return records.find(
    (each): each is OutboxRecord & SendFailure =>
      each.channel === channel && 'retryAt' in each && each.startedAt <= now && now < (each.retryAt ?? 0),
  );
}

/**
 * The outbox record of the send, or why nothing was sent. `unsettled`: the user has yet to say whether an earlier
 * digest arrived. `unscanned`: there is no recent scan. `reading`: some verdicts are provisional. `paused`: the
 * channel's rate limit is in force.
 */
export type DeliveryResult = DigestRecord | 'unsettled' | 'unscanned' | 'reading' | 'paused' | 'nothing-new';

/**
 * Sends the unreported items, or returns the reason for sending nothing. The message also names each gap in the last
 * scan, which is a problem that kept the scan from reading everything.
 */
export async function deliverDigest(
  outbox: Outbox,
  snapshot: Snapshot,
  channel: ServiceName,
  id: string,
): Promise<DeliveryResult> {
  const now = Date.now();
  if (digestsIn(outbox.records).some(({ state }) => state === 'unknown')) return 'unsettled';
  const health = healthOf(snapshot, now);
  if (hasProvisionalVerdicts(snapshot)) return 'reading';
  if (health.state !== 'complete' && health.state !== 'failing') return 'unscanned';
  const entries = await readUnreported(snapshot, now);
  // Silence would read as an all clear, so a new gap is sent even when there are no new items.
  const knownGaps = reportedGaps(outbox.records, snapshot);
  if (!entries.length && gapKeys(health).every((gap) => knownGaps.includes(gap))) return 'nothing-new';
  if (findRateLimit(channel, outbox.records, now)) return 'paused';
  const wasOffline = health.state === 'failing' && health.problems.some(({ cause }) => cause === 'offline');
  const { message, ...contents } = composeDigest(entries, snapshot, now, SERVICES[channel].fits);
  return pruneAndSend(outbox, { id, channel, startedAt: now, ...contents }, async () => {
    announceChange();
    // If the scan found no network, the service is probed first. A post that fails midway would have an unknown result,
    // which blocks later digests until the user settles it.
    return wasOffline && (await isServiceDown(channel)) ? refused('offline') : postToChannel(channel, message, id);
  });
}

/** The gaps that digests have named since the last complete scan. */
function reportedGaps(records: OutboxRecord[], { scan }: Snapshot): string[] {
  return digestsIn(records).flatMap(({ state, about, startedAt }) =>
    state === 'confirmed' && startedAt > (scan?.lastCompleteAt ?? 0) ? (about.gaps ?? []) : [],
  );
}

/** Records a digest that the user copied or opened as an e-mail draft. Only the user knows whether a draft was sent. */
export async function recordManualDelivery(
  { reports, about }: ComposedDigest,
  channel: 'clipboard' | 'mailto',
): Promise<void> {
  const startedAt = Date.now();
  const outcome: SendOutcome =
    channel === 'mailto' ? { state: 'unknown', cause: 'handed-over' } : { state: 'confirmed' };
  await withDigestOutbox((outbox) =>
    pruneAndSend(outbox, { id: digestId(startedAt), channel, startedAt, reports, about }, async () => outcome),
  );
}

/** Deletes the oldest digest records, except those whose result is unknown, and then sends. */
async function pruneAndSend(
  outbox: Outbox,
  send: DigestSend,
  sender: () => Promise<SendOutcome>,
): Promise<DigestRecord> {
  await deleteSends(
    digestsIn(outbox.records)
      .filter(({ state }) => state !== 'unknown')
      .slice(MAX_OUTBOX_RECORDS),
  );
  return outbox.sendOnce(send, sender);
}
