import type { PullRef, PullStats } from '@/lib/core/types/conversation';
import { attempt } from '@/lib/integrations/forges/common/attempt';
import { type CheckStates, summariseChecks } from '@/lib/integrations/forges/common/checks';
import { pullSubject } from '@/lib/integrations/forges/failure';
import type { Batch } from '@/lib/integrations/forges/types';
import { inBatches } from './batches';
import type { Client } from './client';
import { STATS } from './queries';
import { type SizeNode, StatsNode } from './schema';

const BATCH_SIZE = 20;

const ROLLUP_STATES: CheckStates = {
  passing: ['SUCCESS'],
  failing: ['FAILURE', 'ERROR'],
  running: ['PENDING', 'EXPECTED'],
};

export function toSize({ changedFiles, additions, deletions }: SizeNode): PullStats {
  return {
    ...(changedFiles !== undefined && { files: changedFiles }),
    ...(additions !== undefined && deletions !== undefined && { additions, deletions }),
  };
}

/** A token that is refused the checks still gets the size. */
export async function* readStats(client: Client, pulls: PullRef[]): AsyncIterable<Batch<PullStats>> {
  const request = (batch: PullRef[]) => client.query(STATS, { ids: batch.map(({ id }) => id) });
  for await (const { batch, response } of inBatches(pulls, client.batchSizer('stats', BATCH_SIZE), request)) {
    yield await Promise.all(
      batch.map(async (ref, index) => ({
        ref,
        reading: await attempt(client.credential.site, pullSubject(ref.repository.name, ref.number), () => {
          const node = response().at(['nodes', index], StatsNode, ['statusCheckRollup']);
          return { ...toSize(node), ...summariseChecks(ROLLUP_STATES, [node.statusCheckRollup?.state]) };
        }),
      })),
    );
  }
}
