// Makes provisional verdicts final, by running the encoder on what they rest on and judging again.
import browser from 'webextension-polyfill';
import { isRunning, withJobLock } from '@/lib/core/locks';
import { pullKey } from '@/lib/core/utils/keys';
import { retryEncoderIfDue, runEncoderOn, withEncoderKept } from '@/lib/features/radar/encoder/run';
import { readWorkingEncoderId } from '@/lib/features/radar/encoder/status';
import { judge } from '@/lib/features/radar/engine/judge';
import { contextWithHabitsOn } from '@/lib/features/radar/report/habits';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import type { JudgedPull, Snapshot } from '@/lib/features/radar/types';
import { readConversation } from '@/lib/integrations/forges/sync/conversation-store';
import { judgeAgain, rejudge } from './judging';
import { sortForEncoder } from './order';
import { refreshViews, refreshViewsSoon } from './refresh-views';
import { withResumeAlarm } from './resume-alarm';

/** This alarm is set while verdicts are made final, to bring the worker back if it is stopped. */
export const RESUME_FINALISING_ALARM = 'resume-finalising';
const JOB = 'finalising';

/** After this many pull requests the store is read again, so that an urgent newcomer does not wait for all the rest. */
const MAX_PULLS_PER_ROUND = 10;

/** Resolves once no verdict is provisional. If the encoder fails, the n-gram model's verdicts become the final ones. */
export function finaliseVerdicts(): Promise<void> {
  return withJobLock(JOB, async () => {
    const encoderBefore = await readWorkingEncoderId();
    await withEncoderKept(async () => {
      await retryEncoderIfDue();
      const { pulls } = await readSnapshot();
      const hasWork = pulls.some(({ provisional }) => provisional) || encoderBefore !== (await readWorkingEncoderId());
      if (hasWork) await withResumeAlarm(RESUME_FINALISING_ALARM, finaliseAll).finally(refreshViews);
    });
  });
}

/** Whether a stopped worker left its verdicts provisional, or was stopped before it could clear its alarm. */
export async function wasFinalisingInterrupted(): Promise<boolean> {
  const { pulls, scanning } = await readSnapshot();
  if (scanning || (await isRunning(JOB))) return false;
  return (await browser.alarms.clear(RESUME_FINALISING_ALARM)) || pulls.some(({ provisional }) => provisional);
}

async function finaliseAll(): Promise<void> {
  // Each state of a pull request is tried once, so that one which cannot be stored does not keep the loop going.
  const tried = new Set<string>();
  const stateOf = (pull: JudgedPull): string => [pullKey(pull), pull.readAt, pull.judgedWith].join(' ');
  for (;;) {
    // When the encoder fails or recovers, every verdict becomes outdated.
    const snapshot = await rejudge(await readSnapshot());
    const waiting = snapshot.pulls.filter((pull) => pull.provisional && !tried.has(stateOf(pull)));
    if (!waiting.length) return;
    for (const pull of sortForEncoder(waiting, snapshot).slice(0, MAX_PULLS_PER_ROUND)) {
      tried.add(stateOf(pull));
      await finalisePull(pull, snapshot);
      refreshViewsSoon();
    }
  }
}

/** Does not wait for `finaliseVerdicts`: the two take turns at the encoder, comment by comment. */
export async function finalisePull(pull: JudgedPull, snapshot: Snapshot): Promise<void> {
  const conversation = await readConversation(pull);
  if (!conversation) return;
  const context = contextWithHabitsOn(pull.repository.host, snapshot);
  await runEncoderOn(pull, (classifier) => judge(conversation, context, classifier, { openOnly: true }));
  await judgeAgain(pull, snapshot);
}
