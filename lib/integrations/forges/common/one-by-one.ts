// Helpers for a forge that needs one request for each repository, pull request and file.
import pLimit from 'p-limit';
import type { Change, FileText } from '@/lib/core/types/change';
import type { PullRef, Repository } from '@/lib/core/types/conversation';
import type { Result } from '@/lib/core/types/problem';
import { PathNotFound, pullSubject } from '@/lib/integrations/forges/failure';
import type { Batch, Listing } from '@/lib/integrations/forges/types';
import { attempt, orNull } from './attempt';
import type { Commits } from './changes';

const MAX_CONCURRENT_REQUESTS = 4;
/** With up to this many repositories, every one is listed on every scan. With more, empty ones may be skipped. */
const MAX_REPOSITORIES_ALWAYS_LISTED = 20;

/** Reads pull requests a few at a time. In each batch that it yields, `reading` is the result of reading `ref`. */
export async function* readEach<T>(pulls: PullRef[], read: (pull: PullRef) => Promise<T>): AsyncIterable<Batch<T>> {
  for (let start = 0; start < pulls.length; start += MAX_CONCURRENT_REQUESTS) {
    yield await Promise.all(
      pulls.slice(start, start + MAX_CONCURRENT_REQUESTS).map(async (ref) => {
        const { site, name } = ref.repository;
        return { ref, reading: await attempt(site, pullSubject(name, ref.number), () => read(ref)) };
      }),
    );
  }
}

/**
 * Lists the open pull requests of each saved repository. A failure of one does not affect the others.
 * `recentlyEmptyIds` names the repositories in which a recent scan found nothing. If there are many repositories, those
 * are assumed to be still empty, and no request is made for them.
 */
export async function listEach(
  saved: Repository[],
  list: (repository: Repository) => Promise<{ repository: Repository; pulls: PullRef[] }>,
  recentlyEmptyIds: string[] = [],
): Promise<Listing> {
  const emptyRepositoryIds: string[] = [];
  const listing: Listing = { pulls: [], repositories: [], organisations: [], problems: [], emptyRepositoryIds };
  const maySkipEmpty = saved.length > MAX_REPOSITORIES_ALWAYS_LISTED;
  for (const repository of saved) {
    if (maySkipEmpty && recentlyEmptyIds.includes(repository.id)) {
      listing.repositories.push(repository);
      continue;
    }
    const { value, problem } = await attempt(repository.site, { kind: 'repository', name: repository.name }, () =>
      list(repository),
    );
    if (problem) listing.problems.push(problem);
    else {
      listing.repositories.push(value.repository);
      listing.pulls.push(...value.pulls);
      if (maySkipEmpty && !value.pulls.length) emptyRepositoryIds.push(repository.id);
    }
  }
  return listing;
}

/** The number of items on a page of a list, on both GitLab and Azure DevOps. */
const PAGE_SIZE = 100;
/** Fewer repositories than this are as quickly listed one by one. */
const MIN_REPOSITORIES_PER_GROUP = 8;
/** A combined list may take one page for every this many repositories, each of which would otherwise take a request. */
const REPOSITORIES_PER_COMBINED_PAGE = 4;

/**
 * Groups repositories by parent (a GitLab group or an Azure DevOps project), and keeps the groups that are large enough
 * for one combined listing to save requests. If the parent's list reaches `maxItems`, the caller should abandon it and
 * list the members one by one.
 */
export function groupByParent<Member>(
  saved: Member[],
  parentOf: (repository: Member) => string,
): { members: Member[]; maxItems: number }[] {
  const parents = new Map<string, Member[]>();
  for (const repository of saved)
    parents.set(parentOf(repository), [...(parents.get(parentOf(repository)) ?? []), repository]);
  return [...parents.values()]
    .filter(({ length }) => length >= MIN_REPOSITORIES_PER_GROUP)
    .map((members) => ({ members, maxItems: Math.floor(members.length / REPOSITORIES_PER_COMBINED_PAGE) * PAGE_SIZE }));
}

/** Looks up repositories by name, one after another, and returns a result for each name. */
export async function findEach(
  site: string,
  names: string[],
  find: (name: string) => Promise<Repository>,
): Promise<Result<Repository>[]> {
  const found: Result<Repository>[] = [];
  for (const name of names) found.push(await attempt(site, { kind: 'repository', name }, () => find(name)));
  return found;
}

/** Both requests throw `PathNotFound` for a path that does not exist. */
interface CodeRequests {
  readFile(commit: string, path: string): Promise<FileText>;
  listFolder(commit: string, folder: string): Promise<string[]>;
}

/** Builds a change's `read` and `list` from requests for a single file or folder, and runs those a few at a time. */
export function readCode(commits: Commits, { readFile, listFolder }: CodeRequests): Pick<Change, 'read' | 'list'> {
  const limit = pLimit(MAX_CONCURRENT_REQUESTS);

  /**
   * Returns a result for each path: `valueIfNotFound` if the path does not exist, and null if its request failed. A
   * failure of the whole account, such as a rejected token or a rate limit, is the one kind that `orNull` rethrows, and
   * it rejects the whole call.
   */
  function requestAll<T>(
    paths: string[],
    request: (path: string) => Promise<T>,
    valueIfNotFound: T,
  ): Promise<(T | null)[]> {
    const controller = new AbortController();
    return limit.map(paths, (path) => {
      // Once the whole account has failed, the queued requests would fail too, so they are not sent.
      controller.signal.throwIfAborted();
      return orNull(() =>
        request(path).catch((error: unknown) =>
          error instanceof PathNotFound ? valueIfNotFound : Promise.reject(error),
        ),
      ).catch((error: unknown) => {
        controller.abort(error);
        throw error;
      });
    });
  }

  return {
    async read(side, paths) {
      // 'absent' means that the commit has no such file. 'unfetched' means that the request for it failed.
      const texts = await requestAll(paths, (path) => readFile(commits[side], path), { missing: 'absent' });
      return texts.map((text) => text ?? { missing: 'unfetched' });
    },
    list: (folders) => requestAll(folders, (folder) => listFolder(commits.head, folder), []),
  };
}
