import { SERVICES } from '../channels/channels';
import { type Outbox, withOutbox } from '../channels/outbox';
import { post } from '../channels/post';
import { announceChange } from '../messages/send';
import type { Outcome, ServiceName } from '../model/channels';
import type { DigestRecord, DigestSend, OutboxRecord } from '../model/outbox';
import type { Snapshot } from '../model/records';
import type { Settings } from '../model/settings';
import { healthOf } from '../report/health';
import { forgetSends } from '../store/outbox';
import { type Composed, compose, readNew } from './compose';

const RECORDS_KEPT = 20;

export const digestId = (occasion: number): string => `digest|${occasion}`;

export function digestsIn(records: OutboxRecord[]): DigestRecord[] {
  return records.filter((each): each is DigestRecord => each.about.kind === 'digest');
}

/** The schedule's channel, or without a schedule the first that is set up. */
export function digestChannel({ digest, channels }: Settings): ServiceName | undefined {
  return digest?.channel ?? (Object.keys(SERVICES) as ServiceName[]).find((name) => channels[name]);
}

/** Sends the New report, or says why not. */
export async function deliver(
  outbox: Outbox,
  snapshot: Snapshot,
  channel: ServiceName,
  id: string,
): Promise<DigestRecord | 'unsettled' | 'incomplete' | 'nothing-new'> {
  const now = Date.now();
  if (digestsIn(outbox.records).some(({ state }) => state === 'unknown')) return 'unsettled';
  if (healthOf(snapshot, now).state !== 'complete') return 'incomplete';
  const entries = await readNew(snapshot, now);
  if (!entries.length) return 'nothing-new';
  const { message, ...contents } = compose(entries, snapshot, now, SERVICES[channel].fits);
  return record(outbox, { id, channel, startedAt: now, ...contents }, () => {
    announceChange();
    return post(channel, message, id);
  });
}

/** Records a digest that the user carries off. Only they can say whether the mail program's draft was sent. */
export async function handOver({ reports, about }: Composed, channel: 'clipboard' | 'mailto'): Promise<void> {
  const startedAt = Date.now();
  const outcome: Outcome = channel === 'mailto' ? { state: 'unknown', cause: 'handed-over' } : { state: 'confirmed' };
  await withOutbox((outbox) =>
    record(outbox, { id: digestId(startedAt), channel, startedAt, reports, about }, async () => outcome),
  );
}

async function record(outbox: Outbox, send: DigestSend, sender: () => Promise<Outcome>): Promise<DigestRecord> {
  await forgetSends(
    digestsIn(outbox.records)
      .filter(({ state }) => state !== 'unknown')
      .slice(RECORDS_KEPT),
  );
  return outbox.sendOnce(send, sender);
}
