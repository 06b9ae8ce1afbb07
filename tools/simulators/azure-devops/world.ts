import { createHash } from 'node:crypto';
import { Branch, type Files, Git, type Renames } from '@/tools/simulators/git';
import { type Anchor, anchorAt, type Place } from '@/tools/simulators/places';

export interface Identity {
  id: string;
  name: string;
  /** The start of its descriptor. */
  kind: 'aad' | 'msa' | 'win' | 'svc' | 's2s' | 'aadsp' | 'imp' | 'vssgp';
  /** What they sign in with, if not a made-up address. */
  email?: string;
}

export interface Comment {
  author: Identity;
  content: string;
  at: number;
  editedAt?: number;
  deleted?: boolean;
}

export interface Thread {
  id: number;
  path: string | null;
  /** Absent for a thread on a whole file, or on none. */
  anchor?: Anchor;
  /** The push that was on the left of the diff, if that was not the merge base. Null if it names no push at all. */
  comparedWith?: number | null;
  status?: string;
  comments: Comment[];
  /** Set on the system thread that a vote leaves. */
  vote?: number;
  /** Set on the system thread that adding or removing a reviewer leaves, or resetting their vote. */
  reviewerChange?: { kind: 'Added' | 'Removed' | 'Reset'; reviewer: Identity; by: Identity };
  /** Set on the system thread that a push leaves. */
  pusher?: Identity;
  /** Set on the system thread that leaving draft leaves. */
  publishes?: boolean;
}

export interface Reviewer {
  identity: Identity;
  vote: number;
  required: boolean;
  declined: boolean;
}

export interface Policies {
  minimumReviewers?: number;
  allowDownvotes?: boolean;
  /** Makes the minimum a recommendation. */
  optional?: boolean;
  commentsResolved?: boolean;
  build?: 'approved' | 'rejected' | 'running';
}

export interface Repository {
  disabled?: boolean;
  id: string;
  name: string;
  project: { id: string; name: string };
  policies: Policies;
  git: Git;
}

type PushDetails = Renames & { at?: number; files?: Files };

export function guidOf(text: string): string {
  return createHash('sha256')
    .update(text.toLowerCase())
    .digest('hex')
    .replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
}

/** One organisation or collection. */
export class World {
  readonly identities = new Map<string, Identity>();
  readonly repositories: Repository[] = [];
  readonly pulls: Pull[] = [];
  lastThread = 0;

  constructor(readonly base: string) {}

  identity(name: string, kind?: Identity['kind']): Identity {
    const identity = this.identities.get(guidOf(name)) ?? { id: guidOf(name), name, kind: 'aad' };
    identity.kind = kind ?? identity.kind;
    this.identities.set(identity.id, identity);
    return identity;
  }

  /** How a mention is stored: by id, and in upper case. */
  mention(name: string): string {
    return `@<${this.identity(name).id.toUpperCase()}>`;
  }

  /** Finds or creates `Project/Repository`. */
  repository(path: string, policies?: Policies): Repository {
    const [project = '', name = ''] = path.split('/');
    const found = this.repositories.find(({ id }) => id === guidOf(path));
    const repository = found ?? {
      id: guidOf(path),
      name,
      project: { id: guidOf(project), name: project },
      policies: {},
      git: new Git(path),
    };
    if (!found) this.repositories.push(repository);
    return Object.assign(repository, policies && { policies });
  }

  /** Commits to the target branch, and gives the commit's id. */
  commit(repository: string, files: Files): string {
    return this.repository(repository).git.commit(files);
  }

  /** Reading this file or folder gets a 500, until the function that is returned is called. */
  failRead(repository: string, path: string): () => void {
    return this.repository(repository).git.failRead(path);
  }

  pull(
    repository: string,
    details: { author: string; title?: string; createdAt?: number; draft?: boolean; fromFork?: boolean },
  ): Pull {
    const { author, title = 'Sample change', createdAt = Date.now() - 86_400_000, draft = false } = details;
    const pull = new Pull(
      this,
      this.pulls.length + 1,
      this.repository(repository),
      this.identity(author),
      title,
      createdAt,
      draft,
      details.fromFork,
    );
    this.pulls.push(pull);
    return pull;
  }
}

export class Pull {
  status = 'active';
  readonly labels: string[] = [];
  readonly threads: Thread[] = [];
  readonly reviewers: Reviewer[] = [];
  /** What services have posted, oldest first. A later status of the same name replaces an earlier one. */
  readonly statuses: { name: string; state: string; iteration: number }[] = [];
  readonly branch: Branch;

  constructor(
    private readonly world: World,
    readonly number: number,
    readonly repository: Repository,
    readonly author: Identity,
    readonly title: string,
    readonly createdAt: number,
    public draft: boolean,
    /** Its branch is in a fork that no token can read. */
    readonly fromFork = false,
  ) {
    this.branch = new Branch(repository.git);
  }

  get url(): string {
    const { project, name } = this.repository;
    return `${this.world.base}/${encodeURIComponent(project.name)}/_git/${encodeURIComponent(name)}/pullrequest/${this.number}`;
  }

  thread(
    author: string,
    content: string,
    { at = Date.now(), place, ...details }: Partial<Thread> & { at?: number; place?: Place } = {},
  ): Thread {
    const thread: Thread = { id: ++this.world.lastThread, path: null, status: 'active', comments: [], ...details };
    thread.anchor ??= anchorAt(this.branch, thread.path, place);
    this.threads.push(thread);
    this.reply(thread, author, content, at);
    return thread;
  }

  reply(thread: Thread, author: string, content: string, at = Date.now()): Comment {
    const comment = { author: this.world.identity(author), content, at };
    thread.comments.push(comment);
    return comment;
  }

  postStatus(state: string, name = 'test'): void {
    this.statuses.push({ name, state, iteration: this.branch.pushes.length });
  }

  /** Adds a reviewer, or changes one. */
  reviewer(name: string, details: Partial<Reviewer> = {}): void {
    const identity = this.world.identity(name);
    const listed = this.reviewers.find((each) => each.identity === identity);
    if (listed) Object.assign(listed, details);
    else this.reviewers.push({ identity, vote: 0, required: false, declined: false, ...details });
  }

  private changeReviewer(kind: 'Added' | 'Removed' | 'Reset', name: string, by: string, at: number): void {
    const system = this.world.identity('Microsoft.VisualStudio.Services.TFS', 's2s');
    const reviewerChange = { kind, reviewer: this.world.identity(name), by: this.world.identity(by) };
    this.thread(system.name, `${by} updated the reviewers`, { at, reviewerChange, status: undefined });
  }

  /** Adds a reviewer. One who is listed already is asked again by resetting their vote. */
  requestReview(name: string, { by = this.author.name, at = Date.now() } = {}): void {
    const isListed = this.reviewers.some(({ identity }) => identity === this.world.identity(name));
    this.reviewer(name, { vote: 0, declined: false });
    this.changeReviewer(isListed ? 'Reset' : 'Added', name, by, at);
  }

  removeReviewer(name: string, { by = this.author.name, at = Date.now() } = {}): void {
    const index = this.reviewers.findIndex(({ identity }) => identity === this.world.identity(name));
    if (index >= 0) this.reviewers.splice(index, 1);
    this.changeReviewer('Removed', name, by, at);
  }

  push(name = this.author.name, { at = Date.now(), files = {}, renamed }: PushDetails = {}): void {
    this.branch.push(files, { renamed });
    const system = this.world.identity('Microsoft.VisualStudio.Services.TFS', 's2s');
    const details = { at, pusher: this.world.identity(name), status: undefined };
    this.thread(system.name, 'The reference refs/heads/sample was updated.', details);
  }

  pushFiles(files: Files, details: PushDetails = {}): void {
    this.push(this.author.name, { ...details, files });
  }

  head(): string {
    return this.branch.head.id;
  }

  publish(at = Date.now()): void {
    this.draft = false;
    this.thread(this.author.name, 'The pull request was published.', { at, publishes: true, status: undefined });
  }

  /** The system comment is written in the voter's own name. */
  vote(name: string, vote: number, at = Date.now()): void {
    this.reviewer(name, { vote });
    this.thread(name, `${name} voted ${vote}`, { at, vote, status: undefined });
  }
}
