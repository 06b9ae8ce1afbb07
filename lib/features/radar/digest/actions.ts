import { readJobState } from '@/lib/core/database/job-state';
import type { Write } from '@/lib/core/messaging/live';
import { openSettings } from '@/lib/core/open-settings';
import { peekOutbox } from '@/lib/core/outbox/outbox';
import type { Instant } from '@/lib/core/types/conversation';
import { requestDigest } from '@/lib/features/radar/messages';
import { allAwaiting, buildReport, type Entry } from '@/lib/features/radar/report/report';
import { standUpOf } from '@/lib/features/radar/stand-up/stand-up';
import type { Snapshot } from '@/lib/features/radar/types';
import { copyToClipboard } from '@/lib/integrations/channels/clipboard';
import { fitsMailto, mailtoLink } from '@/lib/integrations/channels/mailto';
import type { Format, Message, ServiceName } from '@/lib/integrations/channels/types';
import { requestScan } from '@/lib/integrations/forges/sync/request-scan';
import { composeDigest, readUnreported } from './compose';
import { digestChannel, digestsIn, findRateLimit, recordManualDelivery } from './deliver';
import type { DigestRecord } from './outbox';
import { settleDigest } from './outbox';

export async function readDigestState(snapshot: Snapshot): Promise<DigestState> {
  const now = Date.now();
  const outbox = await peekOutbox();
  const records = digestsIn(outbox);
  const channel = digestChannel(snapshot.settings);
  const entries = await readUnreported(snapshot, now);
  return {
    snapshot,
    entries,
    message: composeDigest(entries, snapshot, now).message,
    awaiting: allAwaiting(buildReport(snapshot, now)),
    channel,
    pausedUntil: findRateLimit(channel, outbox, now)?.retryAt,
    dueAt: (await readJobState('digest'))?.dueAt,
    last: records.find(({ state }) => state === 'unknown') ?? records[0],
  };
}

export function digestActions(write: Write): DigestActions {
  return {
    async copy({ entries, snapshot }, format) {
      const composed = composeDigest(entries, snapshot, Date.now());
      const isCopied = await copyToClipboard(composed.message, format);
      if (isCopied) await write(recordManualDelivery(composed, 'clipboard'));
      return isCopied;
    },
    copyAgain: copyToClipboard,
    copyForStandUp: ({ snapshot }) =>
      navigator.clipboard.writeText(standUpOf(snapshot, Date.now())).then(
        () => true,
        () => false,
      ),
    mail({ entries, snapshot }) {
      const to = snapshot.settings.channels.mailto?.to;
      const composed = composeDigest(entries, snapshot, Date.now(), (message) => fitsMailto(message, to));
      window.open(mailtoLink(composed.message, to));
      return write(recordManualDelivery(composed, 'mailto'));
    },
    // The error is ignored: the message to the worker fails if the worker stops during the send, and the outbox then
    // shows how far the send got.
    send: () => write(requestDigest().catch(() => {})),
    settle: ({ id }, hasArrived) => write(settleDigest(id, hasArrived)),
    scan: requestScan,
    openSettings,
  };
}

export interface DigestState {
  snapshot: Snapshot;
  /** The entries that have not been reported yet. `message` is composed from them. */
  entries: Entry[];
  message: Message;
  /** Every entry that awaits the user, reported or not. */
  awaiting: Entry[];
  /** Where "Send now" sends the digest, if a channel is set up. */
  channel: ServiceName | undefined;
  /** When the next scheduled digest is due. The time is in the past while that digest is overdue. */
  dueAt: Instant | undefined;
  /** When the channel's rate limit ends, if one is in force. */
  pausedUntil: Instant | undefined;
  /** The send whose outcome the user must confirm, or else the latest send. */
  last: DigestRecord | undefined;
}

export interface DigestActions {
  /**
   * Copies the unreported items and marks them as reported. Like the other two copy actions, it resolves to whether the
   * browser allowed access to the clipboard.
   */
  copy(state: DigestState, format: Format): Promise<boolean>;
  /** Copies a message that was copied before, and records nothing. */
  copyAgain(message: Message, format: Format): Promise<boolean>;
  /** Copies the whole of the user's turn, and records nothing. */
  copyForStandUp(state: DigestState): Promise<boolean>;
  mail(state: DigestState): Promise<void>;
  send(): Promise<void>;
  /** Records the user's answer to whether a send with an unknown result arrived. */
  settle(send: DigestRecord, hasArrived: boolean): Promise<void>;
  scan(): Promise<void>;
  openSettings(): void;
}
