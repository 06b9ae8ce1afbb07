import type { Cause } from '../../model/problem';
import { failedWith } from '../failure';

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
