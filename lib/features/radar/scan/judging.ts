import type { Setup } from '@/lib/core/settings/types';
import type { Instant, PullRequest } from '@/lib/core/types/conversation';
import { pullKey } from '@/lib/core/utils/keys';
import { classifierFor } from '@/lib/features/radar/encoder/classifier';
import { loadNgram } from '@/lib/features/radar/encoder/weights';
import { hasAnyRequest, judge } from '@/lib/features/radar/engine/judge';
import { ownersOf } from '@/lib/features/radar/engine/people';
import type { ViewerContext } from '@/lib/features/radar/engine/types';
import { viewerContextOn } from '@/lib/features/radar/engine/viewer-context';
import { countingForRequests } from '@/lib/features/radar/report/older';
import { awaitingIn } from '@/lib/features/radar/report/report';
import { type JudgedConversation, updateCache } from '@/lib/features/radar/store/cache';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import type { JudgedPull, Snapshot } from '@/lib/features/radar/types';
import { readCacheEntries, readConversation } from '@/lib/integrations/forges/sync/conversation-store';
import { lastActivity } from './tiers';

/** A hash of the engine's source, put in by the build. */
declare const ENGINE_BUILD: string;

type VerdictInputs = ViewerContext & { judgedWith: string };

/** The inputs of a verdict on the host. `judgedWith` changes with any of them, and with the engine. */
function verdictInputsOn(host: string, setup: Setup): VerdictInputs {
  const context = viewerContextOn(host, setup);
  return { ...context, judgedWith: JSON.stringify([ENGINE_BUILD, context]) };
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
  const { judgedWith, ...context } = verdictInputsOn(repository.host, snapshot);
  const summary = { id, repository, number, url, createdAt, revision, title, author: author?.handle ?? null, draft };
  const ownerIds = ownersOf(pull, context.people).map((owner) => owner.id);
  const verdict = judge(pull, context, await classifierFor(pull), { openOnly: true });
  const hadRequest = verdict.requests.length > 0 || hasAnyRequest(pull, context, await loadNgram());
  const judged = {
    ...summary,
    ownerIds,
    verdict,
    hadRequest,
    judgedWith,
    readAt,
    activeAt: lastActivity(pull, previous),
    tracked,
  };
  return { pull, judged, standings: countingForRequests(judged, previous, awaitingIn(judged), snapshot) };
}

/**
 * Judges again each stored pull request whose verdict is outdated, because the engine or the user's settings have
 * changed or another feature has cached a later read. It uses no network.
 */
export async function rejudge(snapshot: Snapshot, site?: string): Promise<Snapshot> {
  const entries = new Map((await readCacheEntries()).map((entry) => [pullKey(entry), entry]));
  // An untracked pull request is evicted a day after its `readAt`, so another feature's reads must not advance that.
  const latestReadAt = (pull: JudgedPull): Instant => ((pull.tracked && entries.get(pullKey(pull))) || pull).readAt;
  const isOutdated = (pull: JudgedPull): boolean =>
    pull.readAt !== latestReadAt(pull) ||
    pull.judgedWith !== verdictInputsOn(pull.repository.host, snapshot).judgedWith;
  const outdated = snapshot.pulls.filter((pull) => (!site || pull.repository.site === site) && isOutdated(pull));
  for (const previous of outdated) {
    const pull = await readConversation(previous);
    if (pull)
      await updateCache([
        await judgePull(pull, snapshot, { readAt: latestReadAt(previous), tracked: previous.tracked, previous }),
      ]);
  }
  return outdated.length ? readSnapshot() : snapshot;
}
