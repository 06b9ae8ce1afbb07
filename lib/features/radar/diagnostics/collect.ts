import browser from 'webextension-polyfill';
import { MIGRATIONS } from '@/lib/core/database/migrations';
import { logError } from '@/lib/core/log/log';
import { readLog } from '@/lib/core/log/store';
import { readEncoderStatus } from '@/lib/features/radar/encoder/status';
import { readSecondOpinionState } from '@/lib/features/radar/second-opinion/job-state';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import { checkAccountFully } from '@/lib/integrations/forges/accounts/full-check';
import type { Diagnostics } from './types';

/** A hash of the engine's source, put in by the build. */
declare const ENGINE_BUILD: string;
declare const ENCODER_ID: string | null;

/** Yields partial results as it goes, so that a database or a forge that hangs does not hold back the rest. */
export async function* collectDiagnostics(): AsyncIterable<{ diagnostics: Diagnostics; isChecking: boolean }> {
  const versions = {
    extension: browser.runtime.getManifest().version,
    engine: ENGINE_BUILD,
    encoder: ENCODER_ID ?? 'none',
    database: String(MIGRATIONS.length),
    browser: navigator.userAgent,
  };
  const collected: Pick<Diagnostics, 'snapshot' | 'encoder' | 'secondOpinion' | 'checks'> = {
    snapshot: null,
    encoder: null,
    secondOpinion: null,
    checks: {},
  };
  const resultSoFar = async (isChecking: boolean) => ({
    diagnostics: { at: Date.now(), versions, ...collected, log: await readLog().catch(() => null) },
    isChecking,
  });

  yield resultSoFar(true);
  const snapshot = await readSnapshot().catch(logError);
  if (snapshot) {
    collected.snapshot = snapshot;
    collected.encoder = await readEncoderStatus();
    collected.secondOpinion = await readSecondOpinionState(snapshot.settings);
    for (const account of snapshot.accounts.filter(({ paused }) => !paused)) {
      yield resultSoFar(true);
      collected.checks = { ...collected.checks, [account.id]: await checkAccountFully(account, snapshot) };
    }
  }
  yield resultSoFar(false);
}
