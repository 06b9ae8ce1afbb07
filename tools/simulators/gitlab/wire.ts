import type { Difference } from '@/tools/simulators/git';
import type { Discussion, MergeRequest, User, World } from './world';

const time = (instant: number): string => new Date(instant).toISOString();

/** Wherever a user is embedded, there is no `bot`, and `state` is the account's. */
export function userJson({ id, username, name }: User): object {
  return { id, username, name, state: 'active' };
}

export function rulesJson(world: World, { project, approvers }: MergeRequest) {
  return (project.rules ?? []).map((rule) => {
    const eligible = rule.approvers.map((username) => world.user(username));
    const given = eligible.filter((user) => approvers.has(user));
    return {
      approvals_required: rule.approvals,
      approved: given.length >= rule.approvals,
      eligible_approvers: eligible.map(userJson),
      approved_by: given.map(userJson),
      contains_hidden_groups: false,
    };
  });
}

export function mergeRequestJson(world: World, request: MergeRequest): object {
  // One reason is given, however many there are.
  const reasons = {
    ci_must_pass: request.pipelineFails,
    requested_changes: request.project.rules !== null && request.objectors.size > 0,
    not_approved: rulesJson(world, request).some(({ approved }) => !approved),
    mergeable: true,
  };
  return {
    iid: request.iid,
    project_id: request.project.id,
    source_project_id: request.fromFork ? 1 : request.project.id,
    source_branch: request.branch.name,
    description: request.branch.description || null,
    target_branch: request.project.git.targetBranch,
    sha: request.head(),
    web_url: request.url,
    state: request.state,
    title: request.title,
    author: userJson(request.author),
    created_at: time(request.createdAt),
    updated_at: time(request.updatedAt),
    user_notes_count: request.discussions.flatMap(({ notes }) => notes).filter(({ system }) => !system).length,
    draft: request.draft,
    discussion_locked: request.locked || null,
    labels: request.labels,
    assignees: request.assignees.map(userJson),
    reviewers: [...request.reviewers.keys()].map(userJson),
    has_conflicts: false,
    blocking_discussions_resolved: true,
    detailed_merge_status: Object.entries(reasons).find(([, applies]) => applies)?.[0],
  };
}

/** What a merge request has only when it is read by itself. */
export function diffSummaryJson({ maxDiffFiles }: World, { branch, isPreparing, pipeline }: MergeRequest): object {
  if (isPreparing) return { diff_refs: null, changes_count: null, head_pipeline: null };
  const count = branch.size?.files ?? branch.differences().length;
  return {
    head_pipeline: pipeline && { status: pipeline },
    diff_refs: { base_sha: branch.base.id, start_sha: branch.base.id, head_sha: branch.head.id },
    changes_count: count > maxDiffFiles ? `${maxDiffFiles}+` : count ? String(count) : null,
  };
}

/** Both paths are always there. */
export function diffJson({ before, after }: Difference): object {
  return {
    old_path: before ?? after,
    new_path: after ?? before,
    new_file: before === null,
    deleted_file: after === null,
    renamed_file: before !== null && after !== null && before !== after,
  };
}

export const discussionId = ({ notes }: Discussion): string => String(notes[0]?.id).padStart(40, '0');

export function draftJson({ id, author, body, discussion }: MergeRequest['drafts'][number]): object {
  return { id, author_id: author.id, note: body, discussion_id: discussion && discussionId(discussion) };
}

/** A removed line has no new number, and an added one no old number. */
function positionJson({ path, oldPath, anchor }: Discussion): object {
  const paths = { old_path: oldPath ?? path, new_path: path };
  if (!anchor) return { ...paths, position_type: 'file' };
  const { side, line, startLine, base, head } = anchor;
  const at = (number: number): object => ({ old_line: null, new_line: null, [`${side}_line`]: number });
  return {
    ...paths,
    position_type: 'text',
    base_sha: base.id,
    start_sha: base.id,
    head_sha: head.id,
    ...at(line),
    line_range: startLine ? { start: { type: side, ...at(startLine) }, end: { type: side, ...at(line) } } : null,
  };
}

export function discussionJson(discussion: Discussion): object {
  const { path, resolved, notes } = discussion;
  return {
    id: discussionId(discussion),
    individual_note: resolved === null,
    notes: notes.map(({ id, author, body, at, system }) => ({
      id,
      type: resolved === null ? null : path === null ? 'DiscussionNote' : 'DiffNote',
      body,
      author: userJson(author),
      created_at: time(at),
      updated_at: time(Date.now()),
      system,
      internal: Boolean(discussion.internal),
      resolvable: resolved !== null && !system,
      ...(resolved !== null && !system && { resolved }),
      ...(path !== null && { position: positionJson(discussion) }),
    })),
  };
}
