import { Branch, type Files, Git, type Renames } from '@/tools/simulators/git';
import { type Anchor, anchorAt, type Place } from '@/tools/simulators/places';

export interface User {
  id: number;
  username: string;
  name: string;
  bot: boolean;
  /** The address on their profile. */
  email?: string;
}

export interface Note {
  id: number;
  author: User;
  body: string;
  at: number;
  system: boolean;
  /** Taken out of its page after paging, as a note that the reader may not see is. */
  withheld?: boolean;
}

export interface Discussion {
  /** Only the project's members see its notes, and a reply in it inherits that. */
  internal?: boolean;
  path: string | null;
  /** The file's path before it was renamed. */
  oldPath?: string;
  /** Absent for a thread on a whole file, or on none. */
  anchor?: Anchor;
  /** Null for a comment that cannot be resolved. */
  resolved: boolean | null;
  notes: Note[];
}

export interface Project {
  id: number;
  path: string;
  /** Null on the free tier, where requested changes block nothing. */
  rules: { approvals: number; approvers: string[] }[] | null;
  git: Git;
  archived?: boolean;
  /** The users are no members of it, and see it only because it is public. */
  isForeign?: boolean;
}

type PushDetails = Renames & { at?: number; changing?: Discussion[]; files?: Files };

export class World {
  private lastId = 1000;
  readonly users = new Map<string, User>();
  readonly projects: Project[] = [];
  readonly mergeRequests: MergeRequest[] = [];
  /** A diff is cut off after this many files. */
  maxDiffFiles = 3000;

  constructor(readonly base: string) {}

  nextId(): number {
    return ++this.lastId;
  }

  user(username: string, details: Partial<User> = {}): User {
    const user = this.users.get(username.toLowerCase()) ?? { id: this.nextId(), username, name: username, bot: false };
    this.users.set(username.toLowerCase(), Object.assign(user, details));
    return user;
  }

  project(path: string, details: Partial<Project> = {}): Project {
    const found = this.projects.find((each) => each.path === path);
    const project = found ?? { id: this.nextId(), path, rules: null, git: new Git(path) };
    if (!found) this.projects.push(project);
    return Object.assign(project, details);
  }

  /** Commits to the target branch, and gives the commit's id. */
  commit(repository: string, files: Files): string {
    return this.project(repository).git.commit(files);
  }

  /** Reading this file or folder gets a 500, until the function that is returned is called. */
  failRead(repository: string, path: string): () => void {
    return this.project(repository).git.failRead(path);
  }

  pull(
    path: string,
    details: { author: string; title?: string; createdAt?: number; draft?: boolean; fromFork?: boolean },
  ): MergeRequest {
    const { author, title = 'Sample change', createdAt = Date.now() - 86_400_000, draft = false } = details;
    const project = this.project(path);
    const iid = this.mergeRequests.filter((each) => each.project === project).length + 1;
    const request = new MergeRequest(this, iid, project, this.user(author), title, createdAt, draft, details.fromFork);
    this.mergeRequests.push(request);
    return request;
  }
}

export class MergeRequest {
  state = 'opened';
  updatedAt: number;
  pipelineFails = false;
  /** The status of its latest pipeline, or null if it has none. */
  pipeline: string | null = null;
  locked = false;
  /** Those mentioned in it have marked their to-dos as done, or reacted. */
  todosDone = false;
  /** Its first diff has not been worked out. */
  isPreparing = false;
  readonly branch: Branch;
  readonly assignees: User[] = [];
  readonly labels: string[] = [];
  readonly discussions: Discussion[] = [];
  /** The state of each one's review. */
  readonly reviewers = new Map<User, string>();
  /** When each became a reviewer, if that was after the merge request was opened. */
  readonly reviewerSince = new Map<User, number>();
  readonly approvers = new Set<User>();
  readonly objectors = new Set<User>();
  /** The comments of reviews that have not been submitted. */
  readonly drafts: { id: number; author: User; body: string; discussion: Discussion | null }[] = [];

  constructor(
    private readonly world: World,
    readonly iid: number,
    readonly project: Project,
    readonly author: User,
    readonly title: string,
    readonly createdAt: number,
    public draft: boolean,
    /** Its branch is in a fork that no token can read. */
    readonly fromFork = false,
  ) {
    this.branch = new Branch(project.git);
    this.updatedAt = createdAt;
  }

  get url(): string {
    return `${this.world.base}/${this.project.path}/-/merge_requests/${this.iid}`;
  }

  thread(
    author: string,
    body: string,
    { path = null, place, ...details }: Partial<Note> & { path?: string | null; place?: Place } = {},
  ): Discussion {
    const anchor = anchorAt(this.branch, path, place);
    const discussion: Discussion = { path, anchor, resolved: path === null ? null : false, notes: [] };
    this.discussions.push(discussion);
    this.reply(discussion, author, body, details);
    return discussion;
  }

  /** A reply turns a comment into a thread. A note moves the update time at most once a minute. */
  reply(discussion: Discussion, author: string, body: string, details: Partial<Note> = {}): Note {
    const note = {
      id: this.world.nextId(),
      author: this.world.user(author),
      body,
      at: Date.now(),
      system: false,
      ...details,
    };
    if (discussion.notes.push(note) > 1) discussion.resolved ??= false;
    if (note.at - this.updatedAt >= 60_000) this.updatedAt = note.at;
    return note;
  }

  /** A reviewer's first draft starts their review. */
  draftReply(discussion: Discussion | null, username: string, body: string): void {
    const author = this.world.user(username);
    this.drafts.push({ id: this.world.nextId(), author, body, discussion });
    if (this.reviewers.has(author)) this.reviewers.set(author, 'review_started');
  }

  /** Leaves system notes in the pusher's name: one of its own, and one in each discussion whose line it changes. */
  push(
    username = this.author.username,
    { at = Date.now(), changing = [], files = {}, renamed }: PushDetails = {},
  ): void {
    this.branch.push(files, { renamed });
    this.thread(username, 'added 1 commit\n\n<ul><li>0a1b2c3d - Sample commit</li></ul>', { system: true, at });
    for (const discussion of changing)
      this.reply(discussion, username, `changed this line in [version 2 of the diff](${this.url}/diffs)`, {
        system: true,
        at,
      });
    this.updatedAt = Math.max(this.updatedAt, at);
  }

  pushFiles(files: Files, details: PushDetails = {}): void {
    this.push(this.author.username, { ...details, files });
  }

  head(): string {
    return this.branch.head.id;
  }

  markReady(at = Date.now()): void {
    Object.assign(this, { draft: false, updatedAt: at });
    this.thread(this.author.username, 'marked this merge request as **ready**', { system: true, at });
  }

  /** Asking again resets the state, but not an approval or an objection. */
  requestReview(username: string, { by = this.author.username, at = Date.now() } = {}): void {
    const user = this.world.user(username);
    if (!this.reviewers.has(user)) this.reviewerSince.set(user, at);
    this.reviewers.set(user, 'unreviewed');
    this.thread(by, `requested review from @${username}`, { system: true, at });
  }

  /** Their approval stays. */
  removeReviewer(username: string, { by = this.author.username, at = Date.now() } = {}): void {
    this.reviewers.delete(this.world.user(username));
    this.thread(by, `removed review request for @${username}`, { system: true, at });
  }

  assign(username: string): void {
    this.assignees.push(this.world.user(username));
    this.thread(this.author.username, `assigned to @${username}`, { system: true });
    this.updatedAt = Date.now();
  }

  review(username: string, state: 'approved' | 'requested_changes', at = Date.now()): void {
    const user = this.world.user(username);
    const approves = state === 'approved';
    this.reviewers.set(user, state);
    (approves ? this.approvers : this.objectors).add(user);
    (approves ? this.objectors : this.approvers).delete(user);
    this.thread(username, approves ? 'approved this merge request' : 'requested changes', { system: true, at });
  }
}
