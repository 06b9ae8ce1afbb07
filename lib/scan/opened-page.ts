import { toProblem } from '../forges/failure';
import { openReader } from '../forges/readers';
import type { PullAddress } from '../model/conversation';
import type { Highlights } from '../model/highlights';
import type { Problem } from '../model/problem';
import type { JudgedPull, Snapshot } from '../model/records';
import { explain } from '../report/problems';
import { awaitingIn, concerns } from '../report/scope';
import { whatIsAsked } from '../report/wording';
import { readCredential } from '../store/accounts';
import { updateCache } from '../store/cache';
import { readSnapshot } from '../store/snapshot';
import { judgePull } from './judging';
import { rateLimitOn } from './plan';

/** A page cannot make the worker read more often than this, however often it asks. */
const READ_GAP_MS = 1500;

/** By page. Losing these with the worker costs one early read, and one forgotten warning. */
const lastRead = new Map<string, { at: number; problem?: Problem }>();

function pageName({ host, repository, number }: PullAddress): string {
  return `${host}/${repository}#${number}`.toLowerCase();
}

function storedAt(address: PullAddress, { pulls }: Snapshot): JudgedPull | undefined {
  const name = pageName(address);
  return pulls.find(
    ({ repository, number }) => pageName({ host: repository.host, repository: repository.name, number }) === name,
  );
}

/** What the store knows of one pull request, cut down to what its page shows. */
export async function highlightsFor(address: PullAddress): Promise<Highlights> {
  const snapshot = await readSnapshot();
  const pull = storedAt(address, snapshot);
  // Without a stored pull request, a failure is usually a repository that the token was never meant for.
  if (!pull) return { items: [], warning: null };

  const read = lastRead.get(pageName(address));
  const finished = snapshot.scan?.finished;
  const scanProblem =
    finished && finished.at > pull.readAt ? finished.problems.find((each) => concerns(each, pull)) : undefined;
  const problem = read?.problem && read.at > pull.readAt ? read.problem : scanProblem;
  return {
    items: awaitingIn(pull).map((item) => ({
      commentIds: item.thread?.commentIds ?? [item.commentId],
      url: item.url,
      label: whatIsAsked(item),
      blocking: item.blocking !== null,
    })),
    warning: problem ? explain(problem, Date.now()).cause : null,
  };
}

/** Reads the pull request of an open page, in scope or not. Asks that arrive meanwhile share the next read. */
export async function rereadPage(address: PullAddress): Promise<void> {
  const name = pageName(address);
  const askedAt = Date.now();
  await navigator.locks.request(`page ${name}`, async () => {
    const last = lastRead.get(name)?.at ?? 0;
    if (last > askedAt && last <= Date.now()) return;
    const elapsed = Math.abs(Date.now() - last);
    if (elapsed < READ_GAP_MS) await new Promise((resolve) => setTimeout(resolve, READ_GAP_MS - elapsed));
    const at = Date.now();
    const problem = await readPage(address, at).catch((error) => toProblem(error, address.host));
    lastRead.set(name, { at, problem });
  });
}

async function readPage(address: PullAddress, at: number): Promise<Problem | undefined> {
  const snapshot = await readSnapshot();
  const account = snapshot.accounts.find(({ host }) => host === address.host);
  if (!account) return;
  const limit = rateLimitOn(address.host, snapshot, at);
  if (limit) return limit;

  const { value: pull, problem } = await openReader(await readCredential(account)).readAt(address);
  const stored = storedAt(address, snapshot);
  if (pull) await updateCache([judgePull(pull, snapshot, at, false)]);
  else if (pull === null && stored) await updateCache([], [stored]);
  return problem;
}
