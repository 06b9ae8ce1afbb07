import type { PullRef, PullStats } from '@/lib/core/types/conversation';
import { ifReadable } from '@/lib/integrations/forges/common/attempt';
import { type CheckStates, summariseChecks } from '@/lib/integrations/forges/common/checks';
import type { Client } from './client';
import { GraphStats, StatsNode } from './schema';

/** GraphQL is beside the REST API's `api/v4`. */
const GRAPHQL_PATH = '../graphql';

const STATS = `query Stats($path: ID!, $iid: String!) {
  project(fullPath: $path) { mergeRequest(iid: $iid) {
    diffStatsSummary { additions deletions fileCount } headPipeline { status }
  } }
}`;

const PIPELINE_STATES: CheckStates = {
  passing: ['success'],
  failing: ['failed', 'canceled', 'canceling'],
  running: ['created', 'waiting_for_resource', 'waiting_for_callback', 'preparing', 'pending', 'running', 'scheduled'],
};

/** `changes_count` ends in a plus if the diff is over the server's limits, and is then the least that it can be. */
export function toSize(changesCount: string | undefined): PullStats | undefined {
  const files = Number.parseInt(changesCount ?? '', 10);
  return Number.isNaN(files) ? undefined : { files };
}

/** Only GraphQL counts lines. If that fails, REST gives the rest, or a failure that names its cause. */
export async function readStats(client: Client, { repository, number }: PullRef): Promise<PullStats> {
  const variables = JSON.stringify({ path: repository.name, iid: String(number) });
  const response = await ifReadable(
    client.get(GRAPHQL_PATH, GraphStats, { query: STATS, variables }),
    'token-rejected',
    'proxy-page',
  );
  if (response) {
    const { diffStatsSummary, headPipeline } = response.data.project.mergeRequest;
    const { fileCount: files, additions, deletions } = diffStatsSummary;
    return { files, additions, deletions, ...summariseChecks(PIPELINE_STATES, [headPipeline?.status.toLowerCase()]) };
  }
  const node = await client.get(`projects/${repository.id}/merge_requests/${number}`, StatsNode);
  return { ...toSize(node.changes_count), ...summariseChecks(PIPELINE_STATES, [node.head_pipeline?.status]) };
}
