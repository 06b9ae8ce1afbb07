import type { Instant, PullRef, PullRequest } from '@/lib/core/types/conversation';
import { pullKey } from '@/lib/core/utils/keys';
import { classifierFor } from '@/lib/features/radar/encoder/classifier';
import { readWorkingEncoderId } from '@/lib/features/radar/encoder/status';
import { loadNgram } from '@/lib/features/radar/encoder/weights';
import { hasAnyRequest, judgeOwnComments, judgeRequests } from '@/lib/features/radar/engine/judge';
import { ownersOf } from '@/lib/features/radar/engine/people';
import type { Verdict, ViewerContext } from '@/lib/features/radar/engine/types';
import { viewerContextOn } from '@/lib/features/radar/engine/viewer-context';
import { contextWithHabitsOn, hasOutdatedHabits } from '@/lib/features/radar/report/habits';
import { countingForRequests } from '@/lib/features/radar/report/older';
import { awaitingIn } from '@/lib/features/radar/report/report';
import { llmIdFor } from '@/lib/features/radar/second-opinion/consent';
import { secondOpinionFor } from '@/lib/features/radar/second-opinion/look-up';
import { type JudgedConversation, readCached, replaceVerdict } from '@/lib/features/radar/store/cache';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import type { JudgedPull, Snapshot } from '@/lib/features/radar/types';
import { readCacheEntries } from '@/lib/integrations/forges/sync/conversation-store';
import type { CacheEntry } from '@/lib/integrations/forges/sync/types';
import { lastFinalOf, reclassifiedIn, withItemsKept } from './provisional';
import { lastActivity } from './tiers';

/** A hash of the engine's source, put in by the build. */
declare const ENGINE_BUILD: string;

/** Changes with anything that a verdict depends on, apart from the conversation and the habits that it records. */
function fingerprintOf(
  { habits: _habits, ...context }: ViewerContext,
  encoderId: string | null,
  llmId: string | undefined,
): string {
  return JSON.stringify([ENGINE_BUILD, encoderId, llmId, context]);
}

function hasItems({ requests, promises, sentRequests }: Verdict): boolean {
  return requests.length > 0 || promises !== undefined || sentRequests !== undefined;
}

interface ReadContext {
  readAt: Instant;
  /** True if a scan read the pull request, and false if it was read only because its page was open. */
  tracked: boolean;
  /** The pull request's previous record. */
  previous: JudgedPull | undefined;
}

/** Runs the engine on a conversation, and returns everything that `updateCache` stores for it. */
export async function judgePull(
  pull: PullRequest,
  snapshot: Snapshot,
  { readAt, tracked, previous }: ReadContext,
): Promise<JudgedConversation> {
  const { id, repository, number, url, createdAt, revision, title, author, draft } = pull;
  const summary = { id, repository, number, url, createdAt, revision, title, author: author?.handle ?? null, draft };
  const context = contextWithHabitsOn(repository.host, snapshot);
  const classifier = await classifierFor(pull);
  const secondOpinion = await secondOpinionFor(pull, snapshot.settings);
  const asked = judgeRequests(pull, context, classifier, { openOnly: true, secondOpinion: secondOpinion?.answer });
  // A provisional verdict takes the viewer's own comments from the last final one, so judging them would be wasted. On
  // a first read they are left to the encoder's pass in any case, so that they do not hold up the first list.
  const hasCommented = asked.commenters.some(({ id }) => context.viewer.some((viewer) => viewer.id === id));
  const isDeferred = classifier.unread.size > 0 || (!previous && classifier.encoderId !== null && hasCommented);
  const verdict = isDeferred ? asked : { ...asked, ...judgeOwnComments(pull, asked.requests, context, classifier) };
  const judged: JudgedPull = {
    ...summary,
    ownerIds: ownersOf(pull, context.people).map((owner) => owner.id),
    ...(verdict.reviewRequested && pull.stats && { stats: pull.stats }),
    verdict,
    hadRequest: hasItems(verdict) || hasAnyRequest(pull, context, await loadNgram()),
    judgedWith: fingerprintOf(context, classifier.encoderId, llmIdFor(repository, snapshot.settings)),
    ...(secondOpinion && { secondOpinion: secondOpinion.progress() }),
    readAt,
    activeAt: lastActivity(pull, previous),
    tracked,
  };

  // The encoder may have made the previous verdict final since the caller read it.
  const lastFinal = lastFinalOf(previous?.provisional ? (await readCached(pull)).previous : previous);
  if (isDeferred || classifier.unread.size) {
    const kept = withItemsKept(asked, lastFinal, pull);
    return {
      pull,
      judged: {
        ...judged,
        verdict: kept,
        hadRequest: judged.hadRequest || hasItems(kept),
        provisional: true,
        lastFinal,
      },
      standings: [],
      reclassified: [],
    };
  }
  return {
    pull,
    judged,
    standings: countingForRequests(judged, lastFinal, awaitingIn(judged), snapshot),
    reclassified: reclassifiedIn(judged, lastFinal, snapshot),
  };
}

/** Judges a stored pull request from its cached conversation, unless it has meanwhile left the cache. */
export async function judgeAgain(ref: PullRef, snapshot: Snapshot): Promise<void> {
  const { previous, pull, entry } = await readCached(ref);
  if (!previous || !pull) return;
  const context = { readAt: latestReadAt(previous, entry), tracked: previous.tracked, previous };
  await replaceVerdict(await judgePull(pull, snapshot, context));
}

/** An untracked pull request is evicted a day after its `readAt`, so another feature's reads must not advance that. */
function latestReadAt(pull: JudgedPull, entry: CacheEntry | undefined): Instant {
  return ((pull.tracked && entry) || pull).readAt;
}

/**
 * Judges again each stored pull request whose verdict is outdated, because the engine, the classifier or the user's
 * settings have changed, or another feature has cached a later read. It uses no network.
 */
export async function rejudge(snapshot: Snapshot, site?: string): Promise<Snapshot> {
  const entries = new Map((await readCacheEntries()).map((entry) => [pullKey(entry), entry]));
  const encoderId = await readWorkingEncoderId();
  const isOutdated = (pull: JudgedPull): boolean =>
    pull.readAt !== latestReadAt(pull, entries.get(pullKey(pull))) ||
    hasOutdatedHabits(pull, snapshot) ||
    pull.judgedWith !==
      fingerprintOf(
        viewerContextOn(pull.repository.host, snapshot),
        encoderId,
        llmIdFor(pull.repository, snapshot.settings),
      );
  const outdated = snapshot.pulls.filter((pull) => (!site || pull.repository.site === site) && isOutdated(pull));
  for (const pull of outdated) await judgeAgain(pull, snapshot);
  return outdated.length ? readSnapshot() : snapshot;
}

/** Judges again each pull request on which the others have shown an account to be automation, or a person after all. */
export async function applyHabits(snapshot: Snapshot): Promise<void> {
  for (const pull of snapshot.pulls) if (hasOutdatedHabits(pull, snapshot)) await judgeAgain(pull, snapshot);
}
