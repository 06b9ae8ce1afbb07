// Turns conversations into the backlog's own records of them.

import type { Setup } from '@/lib/core/settings/types';
import type { Instant, PullRef, PullRequest } from '@/lib/core/types/conversation';
import { pullKey } from '@/lib/core/utils/keys';
import { classifierFor } from '@/lib/features/radar/encoder/classifier';
import { runEncoderOn, withEncoderKept } from '@/lib/features/radar/encoder/run';
import { viewerContextOn } from '@/lib/features/radar/engine/viewer-context';
import { readConversation } from '@/lib/integrations/forges/sync/conversation-store';
import { readNow } from '@/lib/integrations/forges/sync/reading';
import type { Batch } from '@/lib/integrations/forges/types';
import { type SummaryInputs, summarise } from './rules/summary';
import { whoseTurn } from './rules/turn';
import { readBacklogPull, updateBacklog } from './store';
import type { BacklogPull } from './types';

/** A hash of the engine's source, put in by the build. */
declare const ENGINE_BUILD: string;

/**
 * Returns the settings that decide whose turn it is on a host, and a string that changes whenever they, the engine or
 * the encoder do. The user's accounts and teams are left out, because the turn does not depend on who is looking.
 */
export function turnInputsOn(
  host: string,
  { settings }: Setup,
  encoderId: string | null,
): Pick<SummaryInputs, 'people' | 'judgedWith'> {
  const context = viewerContextOn(host, { accounts: [], settings: { ...settings, teams: [] } });
  return { people: context.people, judgedWith: JSON.stringify([ENGINE_BUILD, encoderId, context]) };
}

export async function toBacklogPull(
  conversation: PullRequest,
  setup: Setup,
  last: BacklogPull | undefined,
  readAt: Instant,
): Promise<BacklogPull> {
  const classifier = await classifierFor(conversation);
  const inputs = turnInputsOn(conversation.repository.host, setup, classifier.encoderId);
  const pull = summarise(conversation, { ...inputs, classifier, last, readAt });
  return classifier.unread.size ? { ...pull, provisional: true } : pull;
}

/**
 * Has the encoder read what a provisional record's turn rests on, and stores the record again. If the encoder fails, the
 * n-gram model's turn becomes final, as the radar's verdicts do.
 */
export async function finaliseTurn(ref: PullRef, setup: Setup): Promise<void> {
  const last = await readBacklogPull(ref);
  const conversation = last?.provisional && (await readConversation(last));
  if (!last || !conversation) return;
  const { people } = viewerContextOn(last.repository.host, setup);
  await runEncoderOn(last, (classifier) => whoseTurn(conversation, people, classifier));
  const { readAt, version, probedAt, problem } = last;
  const pull = await toBacklogPull(conversation, setup, last, readAt);
  await updateBacklog([{ pull: { ...pull, version, probedAt, problem } }]);
}

/**
 * Stores fetched pull requests, and deletes the closed ones, whose value is null. A pull request that could not be
 * fetched keeps its record, with the problem added.
 */
export async function saveBatch(
  batch: Batch,
  readAt: Instant,
  setup: Setup,
  stored: ReadonlyMap<string, BacklogPull>,
): Promise<void> {
  const read = batch.map(async ({ ref, reading: { value: conversation, problem } }) => {
    const last = stored.get(pullKey(ref));
    if (problem) return last ? { pull: { ...last, problem } } : [];
    return conversation ? { pull: await toBacklogPull(conversation, setup, last, readAt), conversation } : [];
  });
  const closed = batch.flatMap(({ ref, reading }) => (reading.value === null ? ref : []));
  await updateBacklog((await Promise.all(read)).flat(), closed);
}

/**
 * Fetches the pull requests from their forges and stores them, each with a final turn. Returns the keys of those that
 * were fetched and are open. With `isPaced`, the requests stay within the extension's share of the rate limit.
 */
export async function refetchPulls(pulls: BacklogPull[], setup: Setup, { isPaced = false } = {}): Promise<Set<string>> {
  const stored = new Map(pulls.map((pull) => [pullKey(pull), pull]));
  const open = new Set<string>();
  await readNow(pulls, setup.accounts, {
    isPaced,
    async save(batch, readAt) {
      await saveBatch(batch, readAt, setup, stored);
      for (const { ref, reading } of batch) if (reading.value) open.add(pullKey(ref));
    },
  });
  await withEncoderKept(async () => {
    for (const pull of pulls) await finaliseTurn(pull, setup);
  });
  return open;
}
