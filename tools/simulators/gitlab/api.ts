import { entriesOf, type Git } from '@/tools/simulators/git';
import type { Reply } from '@/tools/simulators/network';
import { diffJson, diffSummaryJson, discussionJson, draftJson, mergeRequestJson, rulesJson, userJson } from './wire';
import type { MergeRequest, Project, User, World } from './world';

export const NOT_FOUND: Reply = { status: 404, body: { message: '404 Not found' } };
const SERVER_ERROR: Reply = { status: 500, body: { message: '500 Internal Server Error' } };

/** Entries for which `toJson` gives nothing are dropped after paging, so a page can be short. */
function page<T>(items: T[], query: URLSearchParams, toJson: (item: T) => object | undefined): Reply {
  const size = Math.min(100, Number(query.get('per_page') ?? 20));
  const number = Number(query.get('page') ?? 1);
  return {
    headers: { 'x-next-page': number * size < items.length ? String(number + 1) : '' },
    body: items.slice((number - 1) * size, number * size).flatMap((item) => toJson(item) ?? []),
  };
}

function projectJson({ id, path, archived = false }: Project, isSimple = false): object {
  return { id, path_with_namespace: path, ...(!isSimple && { archived }) };
}

function listMergeRequests(world: World, requests: MergeRequest[], query: URLSearchParams): Reply {
  const tests: Record<string, (request: MergeRequest, value: string) => boolean> = {
    state: ({ state }, value) => state === value,
    created_after: ({ createdAt }, value) => createdAt >= Date.parse(value),
    'iids[]': ({ iid }) => query.getAll('iids[]').includes(String(iid)),
    author_id: ({ author }, value) => String(author.id) === value,
    reviewer_id: ({ reviewers }, value) => [...reviewers.keys()].some(({ id }) => String(id) === value),
    assignee_id: ({ assignees }, value) => assignees.some(({ id }) => String(id) === value),
  };
  const matching = requests.filter((request) =>
    [...query].every(([name, value]) => tests[name]?.(request, value) ?? true),
  );
  const order = query.get('order_by') === 'updated_at' ? 'updatedAt' : 'createdAt';
  matching.sort((a, b) => (b[order] - a[order]) * (query.get('sort') === 'asc' ? -1 : 1));
  return page(matching, query, (request) => mergeRequestJson(world, request));
}

/** The user's own comments, latest first. Asking for `target_type=note` leaves out those in threads. */
function listEvents(world: World, user: User, query: URLSearchParams): Reply {
  const written = world.mergeRequests.flatMap((request) =>
    request.discussions
      .filter(({ resolved }) => resolved === null || query.get('target_type') !== 'note')
      .flatMap(({ notes }) => notes.flatMap((note) => (note.author === user && !note.system ? { request, note } : []))),
  );
  return page(
    written.sort((a, b) => b.note.at - a.note.at),
    query,
    ({ request, note }) => ({
      action_name: 'commented on',
      project_id: request.project.id,
      note: { id: note.id, noteable_type: 'MergeRequest', noteable_iid: request.iid },
    }),
  );
}

function answerMergeRequest(
  world: World,
  viewer: User,
  request: MergeRequest,
  part: string | undefined,
  query: URLSearchParams,
): Reply {
  const rules = rulesJson(world, request);
  const isPaid = request.project.rules !== null;
  if (!part) return { body: { ...mergeRequestJson(world, request), ...diffSummaryJson(world, request) } };
  if (part === 'diffs') {
    // As some releases do.
    if (Number(query.get('per_page')) > 30) return SERVER_ERROR;
    return page(request.branch.differences().slice(0, world.maxDiffFiles), query, diffJson);
  }
  if (part === 'discussions')
    return page(request.discussions, query, (each) => (each.notes[0]?.withheld ? undefined : discussionJson(each)));
  if (part === 'draft_notes') return { body: request.drafts.filter(({ author }) => author === viewer).map(draftJson) };
  if (part === 'reviewers')
    return page([...request.reviewers], query, ([user, state]) => ({
      user: userJson(user),
      state,
      created_at: new Date(request.reviewerSince.get(user) ?? request.createdAt).toISOString(),
    }));
  if (part === 'approvals') {
    const required = rules.reduce((sum, rule) => sum + rule.approvals_required, 0);
    return {
      body: {
        approved_by: [...request.approvers].map((user) => ({ user: userJson(user) })),
        ...(isPaid && { approvals_required: required }),
      },
    };
  }
  return part === 'approval_state' && isPaid ? { body: { rules } } : NOT_FOUND;
}

function answerRepository(git: Git, [kind, name = '', ...rest]: string[], query: URLSearchParams): Reply {
  const missing = (what: string): Reply => ({ status: 404, body: { message: `404 ${what} Not Found` } });
  if (kind === 'branches' && !rest.length)
    return name === git.targetBranch ? { body: { name, commit: { id: git.tip.id } } } : missing('Branch');

  const commit = git.find(query.get('ref') ?? git.targetBranch);
  if (git.failing.has(kind === 'tree' ? (query.get('path') ?? '') : name)) return SERVER_ERROR;
  if (kind === 'tree') {
    const entries = commit && entriesOf(commit, query.get('path') ?? '');
    return entries ? page(entries, query, (entry) => entry) : missing('invalid revision or path');
  }
  // A file's path is one segment, with its slashes escaped.
  if (kind !== 'files' || String(rest) !== 'raw') return NOT_FOUND;
  const text = commit?.files.get(name);
  if (text === undefined) return missing(commit ? 'File' : 'Commit');
  return { headers: { 'content-type': 'text/plain; charset=utf-8' }, body: text };
}

/** `segments` follow `/api/v4/`, each decoded. */
export function answerApi(world: World, user: User, segments: string[], query: URLSearchParams): Reply {
  const [resource, id, below, iid, part] = segments;
  if (resource === 'user') return { body: { ...userJson(user), bot: false } };
  if (resource === 'users') {
    const found = [...world.users.values()].find((each) => String(each.id) === id);
    return found ? { body: { ...userJson(found), bot: found.bot, public_email: found.email ?? '' } } : NOT_FOUND;
  }
  if (resource === 'merge_requests') {
    return listMergeRequests(
      world,
      world.mergeRequests.filter(({ author }) => query.get('scope') === 'all' || author === user),
      query,
    );
  }
  if (resource === 'todos') {
    const mentioning = world.mergeRequests.filter(
      ({ discussions, todosDone }) =>
        todosDone === (query.get('state') === 'done') &&
        discussions.some(({ notes }) => notes.some(({ body }) => body.includes(`@${user.username}`))),
    );
    return page(mentioning, query, (request) => ({
      action_name: 'mentioned',
      target: mergeRequestJson(world, request),
    }));
  }
  if (resource === 'groups') {
    const projects = world.projects.filter(({ path }) => path.startsWith(`${id}/`));
    // A user's namespace is no group.
    if (!projects.length || world.users.has(id?.toLowerCase() ?? '')) return NOT_FOUND;
    const isDirect = ({ path }: Project): boolean => !path.slice(`${id}/`.length).includes('/');
    if (below === 'projects') {
      const matching = projects.filter((each) => query.get('include_subgroups') === 'true' || isDirect(each));
      return page(matching, query, (each) => projectJson(each, query.get('simple') === 'true'));
    }
    const requests = world.mergeRequests.filter(({ project }) => projects.includes(project) && !project.archived);
    return below === 'merge_requests' ? listMergeRequests(world, requests, query) : NOT_FOUND;
  }
  if (resource === 'events') return listEvents(world, user, query);
  if (resource !== 'projects') return NOT_FOUND;
  if (!id) {
    const matching = world.projects.filter(
      ({ archived = false, isForeign }) =>
        (query.get('archived') ?? String(archived)) === String(archived) &&
        !(isForeign && query.get('membership') === 'true'),
    );
    return page(matching, query, (each) => projectJson(each, query.get('simple') === 'true'));
  }

  const project = world.projects.find((each) => String(each.id) === id || each.path.toLowerCase() === id.toLowerCase());
  if (project && below === 'repository') return answerRepository(project.git, segments.slice(3), query);
  if (!project || (below && below !== 'merge_requests')) return NOT_FOUND;
  if (!below) return { body: projectJson(project) };
  const requests = world.mergeRequests.filter((each) => each.project === project);
  if (!iid) return listMergeRequests(world, requests, query);
  const request = requests.find((each) => String(each.iid) === iid);
  return request ? answerMergeRequest(world, user, request, part, query) : NOT_FOUND;
}
