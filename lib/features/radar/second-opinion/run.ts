// Has the LLM decide the doubtful comments of final verdicts, one at a time.
import { withJobLock } from '@/lib/core/locks';
import { pullKey } from '@/lib/core/utils/keys';
import { classifierFor } from '@/lib/features/radar/encoder/classifier';
import { judgeRequests } from '@/lib/features/radar/engine/judge';
import { contextWithHabitsOn } from '@/lib/features/radar/report/habits';
import { awaitingIn } from '@/lib/features/radar/report/report';
import { isFollowed } from '@/lib/features/radar/report/scope';
import { judgeAgain } from '@/lib/features/radar/scan/judging';
import { refreshViews, refreshViewsSoon } from '@/lib/features/radar/scan/refresh-views';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import { hiddenBy } from '@/lib/features/radar/triage/triage';
import type { JudgedPull, Snapshot } from '@/lib/features/radar/types';
import { readConversation } from '@/lib/integrations/forges/sync/conversation-store';
import { awaitsSecondOpinion } from './alerts';
import { deleteFailures } from './answers';
import { ask } from './ask';
import { llmIdFor } from './consent';
import { endPause, readSecondOpinionState } from './job-state';
import { secondOpinionFor } from './look-up';
import type { Question } from './types';

const JOB = 'second-opinion';

/** The pull requests that were judged before the second opinion was turned on or off, or its LLM changed. */
export function outdatedIn({ pulls, settings }: Snapshot): JudgedPull[] {
  return pulls.filter((pull) => pull.secondOpinion?.llm !== llmIdFor(pull.repository, settings));
}

/** The pull requests with a comment to ask about: first those whose alert may be waiting, then the latest active. */
export function pendingIn(snapshot: Snapshot): JudgedPull[] {
  const isMuted = hiddenBy(snapshot.triage, Date.now());
  const mayHoldAlert = (pull: JudgedPull): boolean => awaitingIn(pull).some((item) => awaitsSecondOpinion(pull, item));
  return snapshot.pulls
    .filter((pull) => pull.secondOpinion?.pending.length && !pull.provisional)
    .filter((pull) => isFollowed(pull, snapshot) && !isMuted(pull))
    .sort((a, b) => Number(mayHoldAlert(b)) - Number(mayHoldAlert(a)) || (b.activeAt ?? 0) - (a.activeAt ?? 0));
}

/** Resolves once every doubtful comment has an answer or a failure, or the second opinion is paused. */
export async function seekSecondOpinions(): Promise<void> {
  // This comes before the lock, so that turning the second opinion off need not wait for a slow LLM.
  await updateOutdated();
  await withJobLock(JOB, () => askAll().finally(refreshViews));
}

/** Ends any pause, and makes the questions that failed pending again. */
export function forgetFailures(): Promise<void> {
  return withJobLock(JOB, async () => {
    await endPause();
    const snapshot = await readSnapshot();
    for (const pull of snapshot.pulls.filter(({ secondOpinion }) => secondOpinion?.failures.length)) {
      await deleteFailures(pull);
      await judgeAgain(pull, snapshot);
    }
    await refreshViews();
  });
}

async function askAll(): Promise<void> {
  // A question or a pull request is tried once, so that a result which cannot be stored does not keep the loop going.
  const tried = new Set<string>();
  for (;;) {
    // The store is read before each question, so that nothing more is sent once the user has withdrawn their consent.
    const snapshot = await updateOutdated();
    const pull = pendingIn(snapshot).find((each) => !tried.has(pullKey(each)));
    if (!pull || (await readSecondOpinionState(snapshot.settings)).pause) return;
    const idOf = ({ key }: Question): string => `${pullKey(pull)} ${key}`;
    const question = (await questionsAbout(pull, snapshot)).find((each) => !tried.has(idOf(each)));
    tried.add(question ? idOf(question) : pullKey(pull));
    if (question) await ask(pull, question, snapshot.settings);
    await judgeAgain(pull, await readSnapshot());
    refreshViewsSoon();
  }
}

async function updateOutdated(): Promise<Snapshot> {
  const snapshot = await readSnapshot();
  const outdated = outdatedIn(snapshot);
  if (!outdated.length) return snapshot;
  for (const pull of outdated) await judgeAgain(pull, snapshot);
  refreshViewsSoon();
  return readSnapshot();
}

async function questionsAbout(pull: JudgedPull, snapshot: Snapshot): Promise<Question[]> {
  const [conversation, lookup] = await Promise.all([readConversation(pull), secondOpinionFor(pull, snapshot.settings)]);
  if (!conversation || !lookup) return [];
  const classifier = await classifierFor(pull);
  const context = contextWithHabitsOn(pull.repository.host, snapshot);
  judgeRequests(conversation, context, classifier, { openOnly: true, secondOpinion: lookup.answer });
  // The encoder may yet settle a doubt, if the conversation has changed since the verdict.
  return classifier.unread.size ? [] : [...lookup.pending.values()];
}
