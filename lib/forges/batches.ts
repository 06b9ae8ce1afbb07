import type { PullRef, PullRequest, Repository } from '../model/conversation';
import type { Cause } from '../model/problem';
import type { Listing, Reader } from '../model/reader';
import { aboutPull, attempt, failedWith } from './failure';

/**
 * Runs a request for each batch, one at a time, and yields its answer or its error. A batch that times out is halved,
 * because it is usually the size that did it. So is one that fails for a cause in `alsoHalved`.
 */
export async function* inBatches<Item, Answer>(
  items: Item[],
  size: number,
  request: (batch: Item[]) => Promise<Answer>,
  alsoHalved: Cause[] = [],
): AsyncGenerator<{ batch: Item[]; answer: () => Answer }> {
  for (let start = 0; start < items.length; start += size) {
    const batch = items.slice(start, start + size);
    const [result] = await Promise.allSettled([request(batch)]);
    if (result.status === 'rejected' && failedWith(result.reason, 'timed-out', ...alsoHalved) && batch.length > 1) {
      yield* inBatches(batch, Math.ceil(batch.length / 2), request, alsoHalved);
      continue;
    }
    // The error is thrown where each item reads its part, so that it becomes that item's problem.
    const answer = (): Answer => {
      if (result.status === 'rejected') throw result.reason;
      return result.value;
    };
    yield { batch, answer };
  }
}

export const AT_ONCE = 4;

/** Reads pull requests on a forge that has a request for each, a few at a time. */
export async function* readEach(
  pulls: PullRef[],
  read: (pull: PullRef) => Promise<PullRequest | null>,
): ReturnType<Reader['read']> {
  for (let start = 0; start < pulls.length; start += AT_ONCE) {
    yield await Promise.all(
      pulls.slice(start, start + AT_ONCE).map(async (ref) => {
        const { site, name } = ref.repository;
        return { ref, reading: await attempt(site, aboutPull(name, ref.number), () => read(ref)) };
      }),
    );
  }
}

/** Lists saved repositories one by one. One that fails hides no other. */
export async function listEach(
  saved: Repository[],
  list: (repository: Repository) => Promise<{ repository: Repository; pulls: PullRef[] }>,
): Promise<Listing> {
  const listing: Listing = { pulls: [], repositories: [], organisations: [], problems: [] };
  for (const repository of saved) {
    const { value, problem } = await attempt(repository.site, { kind: 'repository', name: repository.name }, () =>
      list(repository),
    );
    if (problem) listing.problems.push(problem);
    else {
      listing.repositories.push(value.repository);
      listing.pulls.push(...value.pulls);
    }
  }
  return listing;
}
