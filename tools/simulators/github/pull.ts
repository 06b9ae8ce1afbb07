import { Branch, type Files, type Git, type Renames } from '@/tools/simulators/git';
import { type Anchor, anchorAt, type Place } from '@/tools/simulators/places';
import type { User } from './accounts';

interface ReviewRule {
  approvals?: number;
  codeOwners?: boolean;
  resolvedThreads?: boolean;
  checks?: boolean;
}

export interface Repository {
  /** That of its first pull request here, if earlier ones have closed. */
  firstNumber?: number;
  number: number;
  name: string;
  formerNames: string[];
  private: boolean;
  /** Private, but open to a whole enterprise, and listed as a type of its own. */
  internal?: boolean;
  archived?: boolean;
  /** Its rules are refused to every token. */
  rulesHidden?: boolean;
  /** The logins of those who have no write access. Everybody else has it. */
  readers?: string[];
  git: Git;
  pulls: Pull[];
  /** Classic protection of the default branch. */
  protection: ReviewRule | null;
  /** Users who may bypass the protection, and so do not see its count. */
  bypassers: string[];
  ruleset: ReviewRule | null;
  /** How many rules of other kinds are listed before the ruleset's. */
  otherRules?: number;
}

export interface Check {
  name: string;
  state: 'SUCCESS' | 'FAILURE' | 'PENDING';
  /** It is an app's check run, and not a commit status. */
  isRun?: boolean;
  startedAt?: number;
}

/** The one check that a rule can require. */
export const REQUIRED_CHECK = 'test';

/** Gives out numbers and accounts. */
interface Registry {
  host: string;
  nextNumber(): number;
  user(login: string): User;
}

type ReviewState = 'PENDING' | 'COMMENTED' | 'APPROVED' | 'CHANGES_REQUESTED' | 'DISMISSED';

export interface Comment {
  number: number;
  /** Null for a deleted account. */
  author: User | null;
  body: string;
  createdAt: number;
  editedAt: number | null;
  minimized: boolean;
  reactions: number;
}

export interface Review extends Comment {
  state: ReviewState;
  canPush: boolean;
  dismissal: { previousState: ReviewState; byPush: boolean } | null;
}

interface ThreadComment extends Comment {
  review: Review;
}

export interface Thread {
  number: number;
  path: string;
  /** Absent for a thread on the whole file. */
  anchor?: Anchor;
  resolved: boolean;
  outdated: boolean;
  /** How many lines later pushes have moved it down. */
  movedBy?: number;
  comments: ThreadComment[];
}

export interface Commit {
  /** Null for an address that belongs to no account. */
  maker: User | null;
  committedAt: number;
  viaWeb: boolean;
}

export interface ReviewRequest {
  /** A user, or a team's `organisation/slug`. */
  reviewer: User | string;
  asCodeOwner: boolean;
}

export interface RequestEvent extends ReviewRequest {
  actor: User | null;
  at: number;
  removed: boolean;
}

type Who = string | User | null;

type RequestDetails = { asCodeOwner?: boolean; by?: Who; at?: number };

type PushDetails = Partial<Omit<Commit, 'maker'> & { at: number; changing: Thread[]; files: Files } & Renames>;

export interface PullDetails {
  number?: number;
  title?: string;
  author: Who;
  createdAt?: number;
  draft?: boolean;
  /** Its branch is in a fork that no token can read. */
  fromFork?: boolean;
}

/** A pull request, with what people can do to it. Each action moves `updatedAt` only if it does on GitHub. */
export class Pull {
  readonly id: number;
  readonly number: number;
  readonly author: User | null;
  readonly createdAt: number;
  title: string;
  draft: boolean;
  readonly assignees: User[] = [];
  readonly labels: string[] = [];
  /** Each time that it left draft. */
  readonly readyTimes: number[] = [];
  updatedAt: number;
  state: 'OPEN' | 'CLOSED' | 'MERGED' = 'OPEN';
  /** The state of the commit status that a rule can require. Null until it has reported. */
  checks: Check['state'] | null = 'SUCCESS';
  readonly otherChecks: Check[] = [];
  conflicts = false;
  locked = false;
  readonly branch: Branch;
  readonly fromFork: boolean;
  lastCommit: Commit;
  readonly comments: Comment[] = [];
  readonly reviews: Review[] = [];
  readonly threads: Thread[] = [];
  requests: ReviewRequest[] = [];
  /** Every request that was ever made or removed. */
  readonly requestEvents: RequestEvent[] = [];

  constructor(
    private readonly world: Registry,
    readonly repository: Repository,
    { number, title, author, createdAt, draft, fromFork = false }: PullDetails,
  ) {
    this.id = world.nextNumber();
    this.number = number ?? repository.pulls.length + (repository.firstNumber ?? 1);
    this.title = title ?? `Sample change ${this.number}`;
    this.author = this.who(author);
    this.createdAt = createdAt ?? Date.now() - 24 * 3_600_000;
    this.updatedAt = this.createdAt;
    this.draft = draft ?? false;
    this.branch = new Branch(repository.git);
    this.fromFork = fromFork;
    this.lastCommit = { maker: this.author, committedAt: this.createdAt, viaWeb: false };
    repository.pulls.push(this);
  }

  get url(): string {
    return `https://${this.world.host}/${this.repository.name}/pull/${this.number}`;
  }

  private who(author: Who): User | null {
    return typeof author === 'string' ? this.world.user(author) : author;
  }

  private write(author: Who, body: string, details: Partial<Comment>): Comment {
    const blank = { createdAt: Date.now(), editedAt: null, minimized: false, reactions: 0 };
    return { number: this.world.nextNumber(), author: this.who(author), body, ...blank, ...details };
  }

  private touch(at = Date.now()): void {
    this.updatedAt = Math.max(this.updatedAt, at);
  }

  comment(author: Who, body: string, details: Partial<Comment> = {}): Comment {
    const comment = this.write(author, body, details);
    this.comments.push(comment);
    this.touch(comment.createdAt);
    return comment;
  }

  /** `createdAt` is when it was submitted. Submitting ends the reviewer's review request. */
  review(author: Who, state: ReviewState, body = '', details: Partial<Review> = {}): Review {
    const review = { state, canPush: true, dismissal: null, ...this.write(author, body, details) };
    this.reviews.push(review);
    if (state !== 'PENDING') {
      this.requests = this.requests.filter(({ reviewer }) => reviewer !== review.author);
      this.touch(review.createdAt);
    }
    return review;
  }

  openThread(path = 'src/sample.ts', place?: Place): Thread {
    const anchor = anchorAt(this.branch, path, place);
    const thread = { number: this.world.nextNumber(), path, anchor, resolved: false, outdated: false, comments: [] };
    this.threads.push(thread);
    return thread;
  }

  /** Starts a thread with one comment. */
  thread(
    author: Who,
    body: string,
    { path, place, ...details }: Partial<ThreadComment> & { path?: string; place?: Place } = {},
  ): Thread {
    const thread = this.openThread(path, place);
    this.reply(thread, author, body, details);
    return thread;
  }

  /** Outside a review, a reply comes wrapped in an empty one. */
  reply(thread: Thread, author: Who, body: string, { review, ...details }: Partial<ThreadComment> = {}): ThreadComment {
    const written = this.write(author, body, details);
    const comment = {
      ...written,
      review: review ?? this.review(author, 'COMMENTED', '', { createdAt: written.createdAt }),
    };
    thread.comments.push(comment);
    return comment;
  }

  edit(comment: Comment, body: string): void {
    Object.assign(comment, { body, editedAt: Date.now() });
    if (this.comments.includes(comment)) this.touch();
  }

  private changeRequest(name: string, removed: boolean, details: RequestDetails): void {
    const { asCodeOwner = false, by = this.author, at = Date.now() } = details;
    const request = { reviewer: name.includes('/') ? name : this.world.user(name), asCodeOwner };
    this.requests = this.requests.filter(({ reviewer }) => reviewer !== request.reviewer);
    if (!removed) this.requests.push(request);
    this.requestEvents.push({ ...request, actor: this.who(by), at, removed });
    this.touch(at);
  }

  requestReview(name: string, details: RequestDetails = {}): void {
    this.changeRequest(name, false, details);
  }

  removeReviewer(name: string, details: RequestDetails = {}): void {
    this.changeRequest(name, true, details);
  }

  assign(login: string): void {
    this.assignees.push(this.world.user(login));
    this.touch();
  }

  dismiss(review: Review, { byPush = false } = {}): void {
    review.dismissal = { previousState: review.state, byPush };
    review.state = 'DISMISSED';
    this.touch();
  }

  /** `changing` are the threads whose lines it changes. */
  push(
    maker: Who = this.author,
    { at = Date.now(), committedAt = at, viaWeb = false, changing = [], files = {}, renamed }: PushDetails = {},
  ): void {
    this.branch.push(files, { renamed });
    this.lastCommit = { maker: this.who(maker), committedAt, viaWeb };
    for (const thread of changing) thread.outdated = true;
    this.touch(at);
  }

  pushFiles(files: Files, details: PushDetails = {}): void {
    this.push(this.author, { ...details, files });
  }

  /** In a locked conversation only people with write access comment, and in an archived repository nobody does. */
  mayComment(user: User): boolean {
    return !this.repository.archived && (!this.locked || !this.repository.readers?.includes(user.login));
  }

  mayResolve(user: User): boolean {
    return !this.repository.archived && (user === this.author || !this.repository.readers?.includes(user.login));
  }

  head(): string {
    return this.branch.head.id;
  }

  label(name: string): void {
    this.labels.push(name);
    this.touch();
  }

  markReady(at = Date.now()): void {
    this.draft = false;
    this.readyTimes.push(at);
    this.touch(at);
  }

  merge(): void {
    this.state = 'MERGED';
    this.touch();
  }
}
