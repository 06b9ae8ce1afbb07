import * as v from 'valibot';
import { Flag, ifValid, LineNumber, TextOrEmpty, Time, validEntries } from '@/lib/integrations/forges/common/parsing';

const Guid = v.pipe(v.string(), v.toLowerCase());

export const IdentityNode = v.object({
  id: Guid,
  displayName: TextOrEmpty,
  uniqueName: ifValid(v.string()),
  descriptor: ifValid(v.string()),
  /** The identity is a group or a team. */
  isContainer: Flag,
});
export type IdentityNode = v.InferOutput<typeof IdentityNode>;

export const ConnectionData = v.object({
  authenticatedUser: v.object({
    id: Guid,
    descriptor: TextOrEmpty,
    providerDisplayName: TextOrEmpty,
    customDisplayName: TextOrEmpty,
  }),
});

export const ProjectNode = v.object({ id: Guid, name: v.string() });
export type ProjectNode = v.InferOutput<typeof ProjectNode>;

export const RepositoryNode = v.object({ id: Guid, name: v.string(), project: ProjectNode, isDisabled: Flag });
export type RepositoryNode = v.InferOutput<typeof RepositoryNode>;

const CommitNode = v.object({ commitId: v.string() });

export const LabelNode = v.object({ name: v.string() });

const ReviewerNode = v.object({
  ...IdentityNode.entries,
  /** Positive for an approval, negative for "Wait for author" or "Reject", and 0 for no vote. */
  vote: v.fallback(v.number(), 0),
  isRequired: Flag,
  hasDeclined: Flag,
});

export const PullNode = v.object({
  pullRequestId: v.number(),
  repository: RepositoryNode,
  /** An unknown status counts as active, so that what is asked of the user there stays listed. */
  status: v.fallback(v.picklist(['active', 'completed', 'abandoned']), 'active'),
  title: TextOrEmpty,
  createdBy: IdentityNode,
  creationDate: Time,
  isDraft: Flag,
  mergeStatus: ifValid(v.string()),
  lastMergeSourceCommit: ifValid(CommitNode),
  /** Only a list gives labels, and only if there are any. */
  labels: ifValid(validEntries(LabelNode)),
  reviewers: v.fallback(validEntries(ReviewerNode), []),
});
export type PullNode = v.InferOutput<typeof PullNode>;

/** Extracts the number from a list entry that does not match `PullNode`, so that the problem can name it. */
export const PullNumber = v.pipe(
  v.object({ pullRequestId: v.number() }),
  v.transform(({ pullRequestId }) => pullRequestId),
);

const WrittenComment = v.object({
  id: v.number(),
  // With neither a descriptor nor a sign-in name, a person's comment would be ignored as a service's.
  author: v.pipe(
    IdentityNode,
    v.check(({ descriptor, uniqueName, isContainer }) => isContainer || (descriptor ?? uniqueName) !== undefined),
  ),
  content: v.string(),
  publishedDate: Time,
  lastContentUpdatedDate: ifValid(Time),
});

const DeletedOrSystemComment = v.union([
  v.object({ isDeleted: v.literal(true) }),
  v.object({ commentType: v.picklist(['system', 'codeChange']) }),
]);

/** Null for a comment that is deleted, or that Azure DevOps wrote. Any other invalid comment fails the parse. */
const CommentNode = v.lazy((comment) =>
  v.is(DeletedOrSystemComment, comment)
    ? v.pipe(
        v.unknown(),
        v.transform(() => null),
      )
    : WrittenComment,
);

/** `offset` is a character's place in the line. */
const FilePosition = ifValid(v.object({ line: LineNumber, offset: ifValid(v.pipe(v.number(), v.minValue(0))) }));

export const ThreadNode = v.object({
  id: v.number(),
  publishedDate: ifValid(Time),
  status: TextOrEmpty,
  threadContext: ifValid(
    v.object({
      filePath: v.string(),
      leftFileStart: FilePosition,
      leftFileEnd: FilePosition,
      rightFileStart: FilePosition,
      rightFileEnd: FilePosition,
    }),
  ),
  pullRequestThreadContext: ifValid(
    v.object({
      iterationContext: v.object({
        firstComparingIteration: v.fallback(v.number(), 0),
        secondComparingIteration: v.number(),
      }),
    }),
  ),
  properties: v.fallback(v.record(v.string(), ifValid(v.object({ $value: v.unknown() }))), {}),
  identities: v.fallback(v.record(v.string(), ifValid(IdentityNode)), {}),
  comments: v.array(CommentNode),
});
export type ThreadNode = v.InferOutput<typeof ThreadNode>;

/** One branch policy, and whether the pull request meets it. */
export const EvaluationNode = v.object({
  status: v.string(),
  configuration: v.object({
    isEnabled: v.boolean(),
    isBlocking: v.boolean(),
    type: v.object({ id: Guid }),
    settings: v.object({ minimumApproverCount: v.fallback(v.number(), 0), allowDownvotes: Flag }),
  }),
});
export type EvaluationNode = v.InferOutput<typeof EvaluationNode>;

/** What a service has posted about a pull request, or about one push to it. */
export const StatusNode = v.object({
  id: v.number(),
  state: TextOrEmpty,
  iterationId: ifValid(v.number()),
  context: v.object({ genre: TextOrEmpty, name: TextOrEmpty }),
});
export type StatusNode = v.InferOutput<typeof StatusNode>;

export const ChangeNode = v.object({
  sourceRefName: v.string(),
  targetRefName: v.string(),
  /** From a fork, the source is a ref of the pull request's own, and `forkSource` names the branch. */
  forkSource: v.nullish(v.object({ name: v.string() })),
  description: TextOrEmpty,
});

export const RefNode = v.object({ name: v.string(), objectId: v.string() });

/** One push. Its common commit is the merge base. */
export const IterationNode = v.object({
  id: v.number(),
  createdDate: ifValid(Time),
  sourceRefCommit: CommitNode,
  commonRefCommit: CommitNode,
});
export type IterationNode = v.InferOutput<typeof IterationNode>;

const ChangeEntry = v.object({
  /** A deleted file can have only its `originalPath`. */
  item: v.object({ path: v.nullish(v.string()), isFolder: Flag }),
  originalPath: v.nullish(v.string()),
  sourceServerItem: v.nullish(v.string()),
  /** Flags, such as `edit, rename`. */
  changeType: v.pipe(
    v.string(),
    v.transform((flags) => flags.split(/,\s*/)),
  ),
});
export type ChangeEntry = v.InferOutput<typeof ChangeEntry>;

/** One page of the files that an iteration changed. */
export const IterationChanges = v.object({ changeEntries: v.array(ChangeEntry), nextSkip: v.nullish(v.number(), 0) });

export const ItemNode = v.object({ path: v.string(), gitObjectType: v.string(), content: ifValid(v.string()) });
export type ItemNode = v.InferOutput<typeof ItemNode>;
