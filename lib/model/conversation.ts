/** The first part of every item key. */
export type Forge = 'github';

/** Times are milliseconds since the epoch. */
export type Instant = number;

export interface Actor {
  /** Stable within a host, also when the handle changes. */
  id: string;
  /** What follows the `@` of a mention. */
  handle: string;
  name: string | null;
  /** What the forge says. The engine's human filter has the last word. */
  kind: 'person' | 'other';
}

export interface Comment {
  /** Unique in its pull request, and the last part of the item key. */
  id: string;
  url: string;
  /** Null for a deleted account. */
  author: Actor | null;
  body: string;
  /** When others could first read it, which for a drafted comment is later than when it was written. */
  sentAt: Instant;
  editedAt: Instant | null;
  hidden: boolean;
  /** The review that it was sent with. */
  reviewId: string | null;
}

export interface Review extends Comment {
  outcome: 'approved' | 'changes-requested' | 'commented' | 'dismissed';
  /** Whether merge rules count it. They ignore an outsider's review, and an approval that a push made stale. */
  counts: boolean;
}

export interface Thread {
  path: string | null;
  resolved: boolean;
  /** Oldest first. */
  comments: Comment[];
}

export interface ReviewRequest {
  reviewer: Actor;
  /** A policy needs the approval of this reviewer, and nobody else's will do. */
  required: boolean;
}

/** What the forge has proved about the merge. Whatever could not be read is false or zero. */
export interface MergeGate {
  changesRequestedBlocks: boolean;
  approvalsRequired: number;
  threadsMustBeResolved: boolean;
  /** Something besides people's reviews stops the merge, such as conflicts or a required check. */
  blockedOtherwise: boolean;
}

export interface Repository {
  forge: Forge;
  host: string;
  /** Survives a rename. */
  id: string;
  name: string;
  url: string;
}

/** What a list of pull requests tells, without their conversations. */
export interface PullRef {
  /** Unique within the host. */
  id: string;
  repository: Repository;
  number: number;
  url: string;
  createdAt: Instant;
  updatedAt: Instant;
}

export interface PullRequest extends PullRef {
  title: string;
  author: Actor | null;
  draft: boolean;
  /** Comments outside any thread. */
  comments: Comment[];
  /** Submitted reviews only. */
  reviews: Review[];
  threads: Thread[];
  reviewRequests: ReviewRequest[];
  gate: MergeGate;
}

/** What the URL of a pull request's page tells. */
export interface PullAddress {
  host: string;
  repository: string;
  number: number;
}
