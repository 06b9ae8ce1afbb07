import * as v from 'valibot';
import type { Instant, PullRef, Repository } from '../../model/conversation';
import type { Problem } from '../../model/problem';
import type { Listing } from '../../model/reader';
import { inBatches } from '../batches';
import { attempt, confine, ForgeFailure } from '../failure';
import type { Client } from './client';
import { toPullRef, toRepository } from './mapping';
import { checkOrganisations } from './organisations';
import { readRest } from './paging';
import { MORE_OPEN_PULLS, OPEN_PULLS, searches } from './queries';
import { PullRefNode, pageOf, RepositoryNode } from './schema';

const BATCH_SIZE = 25;
const SEARCH_LIMIT = 1000;
/** `involves:` leaves out review requests and plain approvals. */
const WROTE_OR_REVIEWS = ['author:@me', 'review-requested:@me', 'reviewed-by:@me'];

const RepositoryWithPulls = v.object({ ...RepositoryNode.entries, pullRequests: pageOf(PullRefNode) });

export async function listOpen(
  client: Client,
  scope: Repository[] | 'involved',
  since: Instant | null,
): Promise<Listing> {
  const listing =
    scope === 'involved' ? await listInvolved(client, since) : await listRepositories(client, scope, since);
  return { ...listing, pulls: [...new Map(listing.pulls.map((pull) => [pull.id, pull])).values()] };
}

/** The window comes from each repository's own list, because the search index lags and leaves things out in silence. */
async function listRepositories(client: Client, saved: Repository[], since: Instant | null): Promise<Listing> {
  const { host } = client.credential;
  const listing: Listing = { pulls: [], repositories: [], problems: [] };
  const isOlder = ({ createdAt }: PullRefNode): boolean => since !== null && createdAt < since;
  const withOlder: Repository[] = [];

  const request = (batch: Repository[]) => client.query(OPEN_PULLS, { ids: batch.map(({ id }) => id) });
  for await (const { batch, answer } of inBatches(saved, BATCH_SIZE, request)) {
    for (const [index, { id, name }] of batch.entries()) {
      const { problem } = await attempt(host, { kind: 'repository', name }, async () => {
        const node = answer().at(['nodes', index], RepositoryWithPulls);
        const { nodes } = await readRest(client, node.pullRequests, {
          query: MORE_OPEN_PULLS,
          id,
          node: PullRefNode,
          isLast: isOlder,
        });
        const repository = toRepository(host, node);
        listing.repositories.push(repository);
        listing.pulls.push(...nodes.filter((pull) => !isOlder(pull)).map((pull) => toPullRef(host, pull)));
        if (nodes.some(isOlder)) withOlder.push(repository);
      });
      if (problem) listing.problems.push(problem);
    }
  }

  if (withOlder.length && since !== null) {
    const where = `created:<${searchTime(since + 1000)} ${withOlder.map(({ name }) => `repo:${name}`).join(' ')}`;
    const older = await search(
      client,
      WROTE_OR_REVIEWS.map((role) => `${role} ${where}`),
    );
    listing.pulls.push(...older.pulls);
    listing.problems.push(...older.problems);
  }
  return listing;
}

async function listInvolved(client: Client, since: Instant | null): Promise<Listing> {
  const problems = (await checkOrganisations(client)).flatMap(({ problem }) => problem ?? []);
  // These are named already; in a search their results would only come back as nameless errors.
  const closed = problems.filter(({ cause }) => cause === 'sso-required' || cause === 'forbidden');
  const except = closed.map(({ subject }) => ` -org:${subject.name}`).join('');
  const involves = since === null ? 'involves:@me' : `involves:@me created:>=${searchTime(since)}`;
  const found = await search(
    client,
    [involves, ...WROTE_OR_REVIEWS].map((role) => role + except),
  );
  return { pulls: found.pulls, repositories: [], problems: [...problems, ...found.problems] };
}

function searchTime(instant: Instant): string {
  return `${new Date(instant).toISOString().slice(0, 19)}Z`;
}

/** What was found before a failure is kept beside it. */
async function search(client: Client, terms: string[]): Promise<{ pulls: PullRef[]; problems: Problem[] }> {
  const { host } = client.credential;
  const pulls: PullRef[] = [];
  let pending: { terms: string; after: string | null }[] = terms.map((each) => ({ terms: each, after: null }));
  let failure: unknown;
  try {
    while (pending.length) {
      const variables = pending.flatMap(({ terms, after }, n) => [
        [`q${n}`, `is:pr is:open archived:false sort:created-desc ${terms}`],
        [`after${n}`, after],
      ]);
      const answer = await client.query(searches(pending.length), Object.fromEntries(variables));
      pending = pending.flatMap(({ terms }, n) => {
        const page = answer.at([`s${n}`], pageOf(v.nullable(PullRefNode)), ['nodes']);
        pulls.push(...page.nodes.flatMap((node) => (node ? toPullRef(host, node) : [])));
        if (page.nodes.includes(null))
          failure = new ForgeFailure({ cause: 'forbidden', detail: 'Some search results were withheld' });
        if (answer.at([`s${n}`, 'issueCount'], v.number()) > SEARCH_LIMIT) {
          failure = new ForgeFailure({
            cause: 'too-many',
            detail: `A search finds at most ${SEARCH_LIMIT} pull requests`,
          });
        }
        return page.next ? [{ terms, after: page.next }] : [];
      });
    }
  } catch (error) {
    failure = error;
  }
  return { pulls, problems: failure ? [confine(failure, host, { kind: 'search', name: host })] : [] };
}
