import { judge } from '../feedback/judge';
import type { Instant, PullRequest } from '../model/conversation';
import type { JudgedPull, Snapshot } from '../model/records';
import type { Standpoint } from '../model/verdict';
import { standpointOn } from '../report/standpoint';
import { readConversation, updateCache } from '../store/cache';

/** A hash of the engine's source, put in by the build. */
declare const ENGINE_BUILD: string;

type Judging = Pick<Snapshot, 'accounts' | 'settings'>;

function judgeFor(host: string, judging: Judging): Standpoint & { judgedWith: string } {
  const standpoint = standpointOn(host, judging);
  return { ...standpoint, judgedWith: JSON.stringify([ENGINE_BUILD, standpoint]) };
}

export function judgePull(
  pull: PullRequest,
  judging: Judging,
  readAt: Instant,
  tracked: boolean,
): { pull: PullRequest; judged: JudgedPull } {
  const { id, repository, number, url, createdAt, revision, title, author, draft } = pull;
  const { viewer, people, teams, judgedWith } = judgeFor(repository.host, judging);
  const ref = { id, repository, number, url, createdAt, revision };
  const verdict = judge(pull, viewer, people, teams);
  return {
    pull,
    judged: { ...ref, title, author: author?.handle ?? null, draft, verdict, judgedWith, readAt, tracked },
  };
}

/** Brings stored verdicts up to a new build, viewer or people settings, without the network. */
export async function rejudge(snapshot: Snapshot, site?: string): Promise<void> {
  for (const stored of snapshot.pulls.filter(({ repository }) => !site || repository.site === site)) {
    if (stored.judgedWith === judgeFor(stored.repository.host, snapshot).judgedWith) continue;
    const pull = await readConversation(stored);
    if (pull) await updateCache([judgePull(pull, snapshot, stored.readAt, stored.tracked)]);
  }
}
