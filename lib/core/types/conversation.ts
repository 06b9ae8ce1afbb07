import type { CodeLine } from './thread-code';

/** The supported forges, in the order in which they are offered. A forge's id is the first part of every item key. */
export const FORGE_IDS = ['github', 'azure-devops', 'gitlab'] as const;
export type Forge = (typeof FORGE_IDS)[number];

/** Times are milliseconds since the epoch. */
export type Instant = number;

export interface Actor {
  /** Stable within a host, also when the handle changes. */
  id: string;
  /** What the forge calls them in a conversation. */
  handle: string;
  /** What follows the `@` when a comment's text mentions them. */
  mention: string;
  name: string | null;
  /** Set on a forge that gives an e-mail address with every name. */
  email?: string;
  /** The kind according to the forge. The engine makes the final decision on whether an actor is a person. */
  kind: 'person' | 'team' | 'other';
}

export interface PullComment {
  /** Unique in its pull request, and the last part of the item key. */
  id: string;
  url: string;
  /** Null for a deleted account. */
  author: Actor | null;
  /** The raw text as the forge stores it, which is what hashes cover. */
  body: string;
  /** The body as Markdown, where that differs. A mention that is shown by name reads `[@Name](mention:ID)`. */
  text?: string;
  /** When others could first read the comment, which for a drafted comment is later than when it was written. */
  sentAt: Instant;
  editedAt: Instant | null;
  /** The comment itself is resolved or hidden, regardless of any thread. */
  resolved: boolean;
  /** The id of the review that the comment was submitted with. */
  reviewId: string | null;
  /** Not everybody who can read the pull request may read the comment. */
  internal?: boolean;
  /** Set on a top-level comment, on a forge where each starts a thread of its own that takes replies. */
  thread?: Pick<Thread, 'id' | 'canResolve'>;
}

/** An approval or a request for changes, a summary, or both. A vote has no body. */
export interface Review extends PullComment {
  outcome: 'approved' | 'changes-requested' | 'commented' | 'dismissed';
  /** Whether merge rules count the review. They ignore an outsider's review, and one that has been reset. */
  counts: boolean;
}

/** The lines that a thread is on, in one version of its file. Lines and columns count from 1. */
export interface ThreadPosition {
  /** Whether the lines are in the file before the change or after it. */
  side: 'old' | 'new';
  startLine: number;
  endLine: number;
  /** Set on a forge where a thread is on a span of characters. `end` is on the last line, and is exclusive. */
  columns?: { start: number; end: number };
  /** The file's path in this version, where that differs from the thread's. */
  path?: string;
  /** The commit that holds this version, on a forge that names it. */
  commit?: string;
  /** The numbers of the two pushes that were compared, on a forge that names those in place of a commit. */
  iterations?: { first: number; second: number };
}

export interface Thread {
  /** The forge's id, which is needed to reply and to resolve. Absent if the forge gave none. */
  id?: string;
  /** Null for a thread on the pull request as a whole. */
  path: string | null;
  /** The last line that the thread is on, or was on if it is outdated. Absent for a thread on a whole file. */
  line?: number;
  /** Where to find the thread's code. Absent for a thread on a whole file. */
  position?: ThreadPosition;
  /**
   * The end of the thread's diff hunk, on a forge that sends it with the comments. It is empty if the forge's hunk is.
   * A resolved thread keeps none.
   */
  hunk?: CodeLine[];
  /** False if the forge says that the user may not reply. A token may still be refused what its user may do. */
  canReply?: boolean;
  /** False if the forge says that the user may not resolve the thread (or reopen it), or that nobody can. */
  canResolve?: boolean;
  resolved: boolean;
  /** The line that the thread is on has changed since. Absent where the forge does not say. */
  outdated?: boolean;
  /** Oldest first. */
  comments: PullComment[];
}

/** New commits on a pull request's branch. */
export interface Push {
  pusherId: string;
  /** The push happened at this time or later. */
  at: Instant;
}

/** Somebody was asked for a review, or the request was taken back. */
export interface ReviewRequest {
  reviewerId: string;
  /** Null if the forge did it by itself, or does not say who did. */
  requesterId: string | null;
  at: Instant;
  withdrawn?: boolean;
}

/** A reply in a review that has not been submitted, which only its writer can see. */
export interface UnsentReply {
  writerId: string;
  /** The id of the first comment of its thread. */
  under: string;
}

/** What the forge has proved about the merge. Whatever could not be read is false or zero. */
export interface MergeGate {
  /** The branch's merge rules were needed, but the account may not read them. */
  rulesUnread: boolean;
  changesRequestedBlocks: boolean;
  /** The ids of the reviewers whose approval is outstanding, and whom nobody else can stand in for. */
  requiredReviewers: string[];
  approvalsRequired: number;
  threadsMustBeResolved: boolean;
  /** Something besides people's reviews stops the merge, such as conflicts or a required check. */
  blockedOtherwise: boolean;
}

/** Where accounts sign in: a server, or one organisation on a forge that keeps them apart. */
export interface Site {
  forge: Forge;
  /** The ids of people and pull requests are unique within a host. */
  host: string;
  /** The canonical URL, which every repository's starts with. */
  site: string;
}

export interface Repository extends Site {
  /** The forge's id, which survives a rename. */
  id: string;
  name: string;
  url: string;
  /**
   * Set on a forge that groups repositories in projects. A saved entry with `id === projectId` stands for the whole
   * project.
   */
  projectId?: string;
}

/** What a list of pull requests tells, without their conversations. */
export interface PullRef {
  /** Unique within the host. */
  id: string;
  repository: Repository;
  number: number;
  url: string;
  createdAt: Instant;
  /** The last commit of the source branch. */
  head?: string;
  /**
   * Tells whether the pull request must be read again. `mark` is a text that differs after most changes, though not
   * after all. A change made before `settledAt` may leave it the same, so a copy that was read before then cannot be
   * trusted. Null if the forge gives nothing to compare.
   */
  revision: { mark: string; settledAt: Instant } | null;
}

/** How large a pull request is, and how its checks stand. Whatever the forge does not tell is absent. */
export interface PullStats {
  files?: number;
  additions?: number;
  deletions?: number;
  checks?: 'passing' | 'failing' | 'running';
}

export interface PullRequest extends PullRef {
  title: string;
  /** Set where reading the pull request tells this at no further cost. */
  stats?: PullStats;
  author: Actor | null;
  /** Absent on a forge that has none. */
  assignees?: Actor[];
  draft: boolean;
  /** Only people with write access, or the project's members, may comment. */
  locked?: boolean;
  /** The user has begun a review and not submitted it, on a forge that then takes no other reply in a thread. */
  hasPendingReview?: boolean;
  /** When the pull request last left draft. */
  readyAt?: Instant;
  /** Absent if the request that read the pull request does not return labels. */
  labels?: string[];
  /** The forge says that a rule wants more approvals than the pull request has. */
  lacksApprovals?: boolean;
  /** The target branch has rules about approvals, and has all the approvals that they want. */
  hasRequiredApprovals?: boolean;
  /** Comments outside any thread. */
  comments: PullComment[];
  /** Submitted reviews only. */
  reviews: Review[];
  threads: Thread[];
  /** The people and teams who are asked for a review, and have not given it. */
  requestedReviewers: Actor[];
  /**
   * The ids of those of `requestedReviewers` whom the forge marks as required. Unlike `gate.requiredReviewers`, this
   * needs no proof from the merge rules, and can hold a team.
   */
  markedRequired?: string[];
  /** The ids of all who were ever asked, on a forge where merely commenting ends the request. */
  everAsked?: string[];
  /** The history of requests for review, oldest first, as far as the forge shows it. */
  reviewRequests?: ReviewRequest[];
  /** Every team among the reviewers, on a forge that does not say which the user belongs to. */
  reviewerTeams?: Actor[];
  /** The forge has no comments outside threads, so nudges and debt comments are posted as closed threads. */
  postsClosedThreads?: boolean;
  gate: MergeGate;
  /** The pushes that the forge shows, which are used only for hints. */
  pushes?: Push[];
  /** The user's draft replies, which are used only for hints. */
  unsentReplies?: UnsentReply[];
  /**
   * Set on a forge where reading a pull request takes several requests. `hash` covers the first responses, and while it
   * stays the same the other requests can be skipped for a time. `at` is when those were last made.
   */
  fingerprint?: { hash: string; at: Instant };
}

/** What the URL of a pull request's page tells. */
export interface PullAddress {
  forge: Forge;
  host: string;
  /** The repository's URL, as the page has it. */
  repositoryUrl: string;
  number: number;
  /** The same for every URL of one pull request. */
  key: string;
}

/** `HOST|ID` of a repository, a pull request or a person. A key survives a rename. */
export type Key = string;
