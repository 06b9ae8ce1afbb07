// The world as JSON, with the real service's gaps: keys that are left out, and times with seven digits.
import type { Difference } from '@/tools/simulators/git';
import { guidOf, type Identity, type Pull, type Repository, type Thread } from './world';

function time(instant: number): string {
  return new Date(instant).toISOString().replace('Z', '4321Z');
}

function brief({ id, name, kind, email }: Identity): object {
  if (kind === 'vssgp')
    return { id, displayName: `[Sample]\\${name}`, uniqueName: `vstfs:///Classification/${id}`, isContainer: true };
  const uniqueName =
    { aad: `${id}@example.com`, msa: `${id}@example.com`, win: `SAMPLE\\${name}`, svc: `Build\\${id}` }[
      kind as string
    ] ?? '';
  return { id, displayName: name, uniqueName: email ?? uniqueName };
}

function described(identity: Identity): object {
  return { ...brief(identity), descriptor: `${identity.kind}.${btoa(identity.id)}` };
}

export function repositoryJson({ id, name, project }: Repository): object {
  return { id, name, project: { ...project, lastUpdateTime: '0001-01-01T00:00:00' } };
}

export function pullJson(pull: Pull, version: number): object {
  return {
    pullRequestId: pull.number,
    repository: repositoryJson(pull.repository),
    status: pull.status,
    title: pull.title,
    ...(pull.branch.description && { description: pull.branch.description }),
    createdBy: described(pull.author),
    creationDate: time(pull.createdAt),
    isDraft: pull.draft,
    mergeStatus: 'succeeded',
    sourceRefName: pull.fromFork ? `refs/pull/${pull.number}/source` : `refs/heads/${pull.branch.name}`,
    ...(pull.fromFork && {
      forkSource: { name: `refs/heads/${pull.branch.name}`, repository: { id: guidOf('fork') } },
    }),
    targetRefName: `refs/heads/${pull.repository.git.targetBranch}`,
    lastMergeSourceCommit: { commitId: pull.head() },
    lastMergeTargetCommit: { commitId: pull.branch.base.id },
    reviewers: pull.reviewers.map(({ identity, vote, required, declined }) => ({
      ...brief(identity),
      vote,
      ...(required && { isRequired: true }),
      ...(version >= 6 && { hasDeclined: declined }),
    })),
  };
}

export function labelsJson({ labels }: Pull): object[] {
  return labels.map((name) => ({ id: guidOf(name), name, active: true }));
}

/** Only in a list does a pull request have its labels. */
export function listedJson(pull: Pull, version: number): object {
  const labels = labelsJson(pull);
  return { ...pullJson(pull, version), ...(labels.length && { labels }) };
}

export function statusesJson({ statuses }: Pull): object[] {
  return statuses.map(({ name, state, iteration }, index) => ({
    id: index + 1,
    iterationId: iteration,
    state,
    context: { name, genre: 'sample' },
  }));
}

export function iterationsJson({ branch: { pushes, base }, threads, createdAt }: Pull): object[] {
  const pushTimes = [createdAt, ...threads.flatMap(({ pusher, comments }) => (pusher && comments[0]?.at) || [])];
  return pushes.map(({ id }, index) => ({
    id: index + 1,
    createdDate: time(pushTimes[index] ?? createdAt),
    sourceRefCommit: { commitId: id },
    targetRefCommit: { commitId: base.id },
    commonRefCommit: { commitId: base.id },
  }));
}

/** A deleted file's item has no path, and a rename has an entry for each of its two. */
export function changeEntriesJson({ before, after, isEdited }: Difference): object[] {
  if (after === null) return [{ changeType: 'delete', originalPath: `/${before}`, item: { path: null } }];
  const item = { path: `/${after}` };
  if (before === null || before === after) return [{ changeType: before ? 'edit' : 'add', item }];
  return [
    { changeType: isEdited ? 'edit, rename' : 'rename', originalPath: `/${before}`, item },
    { changeType: 'delete, sourceRename', item: { path: `/${before}` } },
  ];
}

/** What makes a thread a system thread. */
function eventJson({ comments: [first], vote, pusher, publishes, reviewerChange }: Thread): object | null {
  const text = ($value: string): object => ({ $type: 'System.String', $value });
  if (publishes) return { properties: { CodeReviewThreadType: text('IsDraftUpdate') }, identities: null };
  if (pusher) {
    const properties = { CodeReviewThreadType: text('RefUpdate'), CodeReviewRefUpdatedByIdentity: text('1') };
    return { properties, identities: { 1: described(pusher) } };
  }
  if (reviewerChange) {
    const { kind, reviewer, by } = reviewerChange;
    const properties =
      kind === 'Reset'
        ? {
            CodeReviewThreadType: text('ResetMultipleVotes'),
            CodeReviewResetMultipleVotesExampleVoterIdentities: text('["1"]'),
            CodeReviewResetMultipleVotesInitiatorIdentity: text('2'),
          }
        : {
            CodeReviewThreadType: text('ReviewersUpdate'),
            [`CodeReviewReviewersUpdated${kind}Identity`]: text('1'),
            CodeReviewReviewersUpdatedByIdentity: text('2'),
          };
    return { properties, identities: { 1: described(reviewer), 2: described(by) } };
  }
  if (vote === undefined || !first) return null;
  const properties = {
    CodeReviewThreadType: text('VoteUpdate'),
    CodeReviewVoteResult: text(String(vote)),
    CodeReviewVotedByIdentity: text('1'),
    CodeReviewVotedByInitiatorIdentity: text('1'),
  };
  return { properties, identities: { 1: described(first.author) } };
}

/** Offsets count from 1, and the end is exclusive. */
function contextJson({ path, anchor, comparedWith }: Thread): object {
  if (path === null) return { threadContext: null };
  if (!anchor) return { threadContext: { filePath: `/${path}` } };
  const { side, line, startLine = line, columns, base, head, push } = anchor;
  const lastLine = (side === 'old' ? base : head).files.get(path)?.split(/\r?\n/)[line - 1] ?? '';
  const prefix = side === 'old' ? 'leftFile' : 'rightFile';
  const iterationContext = { firstComparingIteration: comparedWith ?? push, secondComparingIteration: push };
  return {
    threadContext: {
      filePath: `/${path}`,
      [`${prefix}Start`]: { line: startLine, offset: columns?.start ?? 1 },
      [`${prefix}End`]: { line, offset: columns?.end ?? lastLine.length + 1 },
    },
    pullRequestThreadContext: comparedWith === null ? null : { iterationContext, changeTrackingId: 1 },
  };
}

export function threadJson(thread: Thread): object {
  const { id, status, comments } = thread;
  const event = eventJson(thread);
  const [first] = comments;
  return {
    id,
    publishedDate: time(first?.at ?? 0),
    status,
    ...contextJson(thread),
    isDeleted: comments.every(({ deleted }) => deleted),
    ...(event ?? { properties: {}, identities: null }),
    comments: comments.map(({ author, content, at, editedAt, deleted }, index) => ({
      id: index + 1,
      parentCommentId: 0,
      author: described(author),
      ...(deleted ? { isDeleted: true } : { content }),
      publishedDate: time(at),
      lastContentUpdatedDate: time(editedAt ?? at),
      commentType: event ? 'system' : 'text',
    })),
  };
}

export function evaluationsJson({ repository: { policies }, reviewers, threads }: Pull): object[] {
  const evaluation = (id: string, met: boolean | string, settings = {}, isBlocking = true): object => ({
    status: typeof met === 'string' ? met : met ? 'approved' : 'queued',
    configuration: { isEnabled: true, isBlocking, type: { id }, settings },
  });
  const { minimumReviewers, allowDownvotes = false, optional, commentsResolved, build } = policies;
  const approvals = reviewers.filter(({ vote }) => vote > 0).length;
  const required = reviewers.filter((each) => each.required);
  return [
    minimumReviewers &&
      evaluation(
        'fa4e907d-c16b-4a4c-9dfa-4906e5d171dd',
        approvals >= minimumReviewers,
        { minimumApproverCount: minimumReviewers, allowDownvotes },
        !optional,
      ),
    required.length &&
      evaluation(
        'fd2167ab-b0be-447a-8ec8-39368250530e',
        required.every(({ vote }) => vote > 0),
      ),
    commentsResolved &&
      evaluation('c6a1889d-b943-4856-b76f-9e46bb6b0df2', !threads.some(({ status }) => status === 'active')),
    build && evaluation('0609b952-1397-4640-95ec-e00a01b2c241', build),
  ].flatMap((each) => each || []);
}
