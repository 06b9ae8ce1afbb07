import { isRunning } from '@/lib/core/locks';
import type { Write } from '@/lib/core/messaging/live';
import { openSettings } from '@/lib/core/open-settings';
import { changeSettings } from '@/lib/core/settings/store';
import type { Instant } from '@/lib/core/types/conversation';
import { copyToClipboard } from '@/lib/integrations/channels/clipboard';
import type { Message } from '@/lib/integrations/channels/types';
import { requestScan } from '@/lib/integrations/forges/sync/request-scan';
import { PAGE_HASHES } from './links';
import { requestNudge } from './messages';
import type { NudgeRequest, NudgeResult } from './nudge-types';
import { settleBacklogSend } from './outbox';
import { deleteRefusals } from './refusals';
import type { BacklogItem } from './rules/rows';
import type { BacklogSnapshot } from './snapshot-types';
import { readBacklog } from './state';
import type { BacklogSettings } from './types';

export interface BacklogView {
  snapshot: BacklogSnapshot;
  rows: BacklogItem[];
  now: Instant;
  /** A scan or a run of the backlog is under way. */
  busy: boolean;
  page: keyof typeof PAGE_HASHES;
}

export interface BacklogActions {
  changeSettings(change: (current: BacklogSettings) => Partial<BacklogSettings>): Promise<void>;
  /** Previews or sends a nudge. Returns null if the worker was stopped before it answered. */
  nudge(request: NudgeRequest): Promise<NudgeResult | null>;
  /** Returns whether the browser allowed the copy. */
  copy(message: Message): Promise<boolean>;
  /** Records the user's answer to whether a send with an unknown outcome arrived. */
  settle(id: string, arrived: boolean): void;
  /** Deletes the record of a refused send, so that its row no longer shows it. */
  dismiss(id: string): void;
  scan(): void;
  openSettings(): void;
}

/** Returns undefined if the URL's hash names no page of the backlog. */
export async function readBacklogView(
  hash: string,
  { scanning }: { scanning: boolean },
): Promise<BacklogView | undefined> {
  const page = (Object.keys(PAGE_HASHES) as BacklogView['page'][]).find((each) => PAGE_HASHES[each] === hash);
  if (!page) return undefined;
  // The lock is checked before the data is read. Otherwise a run could end between the two, and the page would show the
  // old, empty data as its result.
  const busy = scanning || (await isRunning('backlog'));
  return { ...(await readBacklog()), busy, page };
}

export function backlogActions(write: Write): BacklogActions {
  return {
    changeSettings: (change) =>
      write(changeSettings(({ backlog }) => ({ backlog: { ...backlog, ...change(backlog) } }))),
    // If the worker is stopped before it answers, the outbox still records whether the nudge was sent.
    nudge: (request) => write(requestNudge(request).catch(() => null)),
    copy: (message) => copyToClipboard(message, 'rich'),
    settle: (id, arrived) => write(settleBacklogSend(id, arrived)),
    dismiss: (id) => write(deleteRefusals(id)),
    scan: requestScan,
    openSettings,
  };
}
