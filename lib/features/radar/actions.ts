// What the popup and the inbox read from the store, and do to it.

import browser from 'webextension-polyfill';
import type { CacheKey } from '@/lib/core/database/schema';
import type { Amend } from '@/lib/core/messaging/live';
import { announceMinorChange } from '@/lib/core/messaging/send';
import { openSettings } from '@/lib/core/open-settings';
import { readSettings } from '@/lib/core/settings/store';
import { requestScan } from '@/lib/integrations/forges/sync/request-scan';
import { isReportedOnView } from './digest/schedule';
import type { FeedbackRequest } from './engine/types';
import { createCachingLedgerReader, markReported } from './store/ledger';
import { readSnapshot } from './store/snapshot';
import { changeTriage } from './triage/store';
import { withChange } from './triage/triage';
import type { TriageChange } from './triage/types';
import type { LedgerEntry, Snapshot } from './types';

/** Keeps returning each ledger entry as this page first read it. See `RadarState.ledger`. */
const readInitialLedger = createCachingLedgerReader();

/** With `only`, reads just those pull requests. */
export async function readRadar(only?: CacheKey[]): Promise<RadarState> {
  const snapshot = await readSnapshot(only);
  const ledger = await readInitialLedger(snapshot.pulls.filter(({ verdict }) => verdict.requests.length > 0));
  return { snapshot, ledger, isPartial: only !== undefined };
}

export function radarActions<State extends RadarState>(amend: Amend<State>) {
  return {
    scan: requestScan,
    openSettings,
    changeTriage: (change: TriageChange): Promise<void> =>
      amend(changeTriage(change), (state) => ({
        ...state,
        snapshot: { ...state.snapshot, triage: withChange(state.snapshot.triage, change) },
      })),
    async markSeen(requests: FeedbackRequest[]): Promise<void> {
      if (!isReportedOnView(await readSettings())) return;
      await markReported(requests, Date.now());
      // This page keeps the ledger as it first read it, so only the other pages need to read again.
      announceMinorChange();
    },
    async readShortcut(): Promise<string | undefined> {
      // `_execute_action` is the browser's built-in command that opens the popup.
      return (await browser.commands.getAll()).find(({ name }) => name === '_execute_action')?.shortcut;
    },
  };
}

export interface RadarState {
  snapshot: Snapshot;
  /**
   * The record of reported requests, as it was when the page opened. Seeing a request marks it as reported, so with the
   * live ledger it would leave the New view while the user was reading it.
   */
  ledger: ReadonlyMap<string, LedgerEntry>;
  /** The snapshot has only the pull requests of the first screen, so nothing may be counted, or said to be empty. */
  isPartial?: boolean;
}
