import * as v from 'valibot';
import { Flag, ifValid, LineNumber, TextOrEmpty, Time, validEntries } from '@/lib/integrations/forges/common/parsing';

export const UserNode = v.object({
  id: v.number(),
  username: v.string(),
  name: v.fallback(v.nullable(v.string()), null),
});
export type UserNode = v.InferOutput<typeof UserNode>;

export const ProjectNode = v.object({ id: v.number(), path_with_namespace: v.string() });
export type ProjectNode = v.InferOutput<typeof ProjectNode>;

export const MergeRequestNode = v.object({
  /** The merge request's number within its project. */
  iid: v.number(),
  project_id: v.number(),
  web_url: v.pipe(v.string(), v.url()),
  /** An unknown state counts as open, so that what is asked of the user there stays listed. */
  state: v.fallback(v.picklist(['opened', 'closed', 'locked', 'merged']), 'opened'),
  title: TextOrEmpty,
  author: v.nullable(UserNode),
  created_at: Time,
  /** Without an update time, the merge request is assumed to have changed just now. */
  updated_at: v.fallback(Time, () => Date.now()),
  sha: ifValid(v.string()),
  user_notes_count: v.fallback(v.number(), 0),
  draft: Flag,
  discussion_locked: Flag,
  /** The number of files, which a list leaves out. */
  changes_count: ifValid(v.string()),
  labels: v.fallback(validEntries(v.string()), []),
  assignees: v.fallback(validEntries(UserNode), []),
  reviewers: v.fallback(validEntries(UserNode), []),
  has_conflicts: Flag,
  blocking_discussions_resolved: v.fallback(v.boolean(), true),
  detailed_merge_status: TextOrEmpty,
});
export type MergeRequestNode = v.InferOutput<typeof MergeRequestNode>;

/** Extracts the number from a list entry that does not match `MergeRequestNode`, so that the problem can name it. */
export const MergeRequestNumber = v.pipe(
  v.object({ iid: v.number() }),
  v.transform(({ iid }) => iid),
);

const Lines = v.object({ new_line: ifValid(LineNumber), old_line: ifValid(LineNumber) });

const Position = v.object({
  ...Lines.entries,
  new_path: ifValid(v.string()),
  old_path: ifValid(v.string()),
  head_sha: ifValid(v.string()),
  base_sha: ifValid(v.string()),
  line_range: ifValid(v.object({ start: Lines, end: Lines })),
});

const NoteNode = v.pipe(
  v.object({
    id: v.number(),
    /** GitLab's own example of a discussion has a note without a body. */
    body: v.optional(v.string()),
    author: UserNode,
    created_at: Time,
    system: v.boolean(),
    internal: Flag,
    /** Older releases have this name for `internal`. */
    confidential: Flag,
    resolvable: Flag,
    resolved: Flag,
    position: ifValid(Position),
  }),
  v.transform(({ body, ...note }) => ({ ...note, body: body ?? '', hasBody: body !== undefined })),
);
export type NoteNode = v.InferOutput<typeof NoteNode>;

const SystemNote = v.object({ system: v.literal(true) });

/**
 * A system note (GitLab's record of an event) that cannot be parsed is dropped. Any other invalid note fails the parse.
 */
const Notes = v.pipe(
  v.array(v.lazy((note) => (v.is(SystemNote, note) ? ifValid(NoteNode) : NoteNode))),
  v.transform((notes) => notes.filter((note) => note !== undefined)),
);

export const DiscussionNode = v.object({ id: ifValid(v.string()), notes: Notes });
export type DiscussionNode = v.InferOutput<typeof DiscussionNode>;

/** A draft that starts a discussion of its own has no `discussion_id`. */
export const DraftNoteNode = v.object({ author_id: v.number(), discussion_id: v.nullish(v.string()) });

/**
 * `state` is the state of the review, such as `approved`. It is not `user.state`, which is that of the user's account.
 */
export const ReviewerNode = v.object({ user: UserNode, state: TextOrEmpty, created_at: ifValid(Time) });
export type ReviewerNode = v.InferOutput<typeof ReviewerNode>;

export const Approvals = v.object({
  approved_by: v.array(v.object({ user: UserNode })),
  /** Absent on the free tier. */
  approvals_required: v.nullish(v.number(), 0),
});

export const ApprovalState = v.object({
  rules: v.array(
    v.object({
      approvals_required: v.number(),
      approved: v.boolean(),
      eligible_approvers: v.array(UserNode),
      approved_by: v.array(UserNode),
      contains_hidden_groups: Flag,
    }),
  ),
});

export const ChangeNode = v.object({
  source_branch: v.string(),
  target_branch: v.string(),
  description: TextOrEmpty,
  /** Empty until GitLab has worked out the first diff. */
  diff_refs: v.nullish(v.object({ base_sha: v.nullable(v.string()), head_sha: v.nullable(v.string()) })),
  /** Ends in a plus if the diff is over the server's limits. */
  changes_count: v.nullish(v.string(), ''),
});

const Pipeline = ifValid(v.object({ status: v.string() }));

export const StatsNode = v.object({ changes_count: ifValid(v.string()), head_pipeline: Pipeline });

/** GraphQL answers null, and no error, for a project that the token cannot see. */
export const GraphStats = v.object({
  data: v.object({
    project: v.object({
      mergeRequest: v.object({
        diffStatsSummary: v.object({ additions: v.number(), deletions: v.number(), fileCount: v.number() }),
        headPipeline: Pipeline,
      }),
    }),
  }),
});

export const DiffNode = v.object({ old_path: v.string(), new_path: v.string(), new_file: Flag, deleted_file: Flag });

export const BranchNode = v.object({ commit: v.object({ id: v.string() }) });

export const TreeEntry = v.object({ name: v.string(), type: v.string() });
