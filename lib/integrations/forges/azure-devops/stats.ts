import type { PullRef, PullStats } from '@/lib/core/types/conversation';
import { ifReadable } from '@/lib/integrations/forges/common/attempt';
import { type CheckStates, summariseChecks } from '@/lib/integrations/forges/common/checks';
import { listFiles, readIterations, repositoryPathOf } from './change';
import { type Client, listOf } from './client';
import { readEvaluations } from './merge-gate';
import { StatusNode } from './schema';

// The ids of the built-in policy types that wait for a build, and for a service's status.
const CHECK_POLICIES = ['0609b952-1397-4640-95ec-e00a01b2c241', 'cbdc66da-9728-4af8-aada-9a5a32e4a226'];

/** The states of both policy evaluations and statuses. */
const STATES: CheckStates = {
  passing: ['approved', 'succeeded'],
  failing: ['rejected', 'broken', 'failed', 'error'],
  running: ['queued', 'running', 'pending'],
};

/** Takes four requests. Azure DevOps counts files, and never lines. */
export async function readStats(client: Client, pull: PullRef): Promise<PullStats> {
  const { repository, number } = pull;
  const pullPath = `${repositoryPathOf(repository)}/pullRequests/${number}`;
  const [latest] = await readIterations(client, pull);
  const size = latest && { files: (await listFiles(client, `${pullPath}/iterations/${latest.id}`)).files.length };

  const evaluations = await readEvaluations(client, repository.projectId ?? '', number);
  // A token without the scope for statuses gets the same response as an invalid sign-in.
  const request = client.get(`${pullPath}/statuses`, listOf(StatusNode), {}, 'preview');
  const statuses = await ifReadable(request, 'token-rejected', 'signed-out');
  const { checks } = summariseChecks(STATES, [
    ...(evaluations ?? [])
      .filter(({ configuration: { isEnabled, type } }) => isEnabled && CHECK_POLICIES.includes(type.id))
      .map(({ status }) => status),
    ...currentStates(statuses ?? [], latest?.id),
  ]);
  // Whatever could not be read may be failing.
  const isCertain = checks !== 'passing' || (evaluations && statuses);
  return { ...size, ...(checks && isCertain && { checks }) };
}

/** Every status that was ever posted is listed, so only each service's last one counts, unless a push has outdated it. */
function currentStates(statuses: StatusNode[], latestIterationId: number | undefined): string[] {
  const current = statuses
    .filter(({ iterationId = latestIterationId }) => iterationId === latestIterationId)
    .sort((a, b) => a.id - b.id);
  return [...new Map(current.map(({ context, state }) => [`${context.genre}/${context.name}`, state])).values()];
}
