import type { Account, OrganisationAccess, SiteAddress, TokenAccess } from '@/lib/core/types/account';
import type { PullChange } from '@/lib/core/types/change';
import type {
  Actor,
  Instant,
  PullAddress,
  PullRef,
  PullRequest,
  PullStats,
  Repository,
  Thread,
  ThreadPosition,
} from '@/lib/core/types/conversation';
import type { Problem, Result } from '@/lib/core/types/problem';
import type { ThreadCode } from '@/lib/core/types/thread-code';
import type { Cached } from './common/request-cache';
import type { Pacing } from './http/pacing-types';
import type { ThreadAddress } from './reply-types';

/** What a reader or writer needs of an account, together with its token. */
export interface ForgeCredential
  extends SiteAddress,
    Pick<Account, 'browserSignIn' | 'behindProxy' | 'organisation' | 'expiresAt'> {
  token: string;
  /** Null until the account has signed in. */
  user: Actor | null;
  /** If this is set, requests count towards the radar's share of the forge's rate limit. */
  pacing?: Pacing;
  ownUserIds?: Account['ownUserIds'];
  batchSizes?: Account['batchSizes'];
  /** Set only by a scan, since only its batches are large enough to show which size works. */
  saveBatchSizes?(sizes: Account['batchSizes']): Promise<void>;
}

export type Identity = Pick<Account, 'user' | 'teams' | 'expiresAt'>;

/** Which open pull requests of a site to list. */
export interface Scope {
  repositories: Repository[];
  /** List "wherever I am involved", rather than only in `repositories`. */
  involved: boolean;
  /**
   * Every pull request created at or after this time (the "window") is listed. An earlier one is listed if the user
   * wrote it, is assigned to it or reviews it. Null means no limit on age.
   */
  since: Instant | null;
  /**
   * Also list the pull requests from before `since` on which the user has commented or is mentioned. A forge that
   * cannot search for those lists every one that might be.
   */
  older: boolean;
  /**
   * The ids of the repositories that a recent listing reported in `emptyRepositoryIds`. A forge that needs one request
   * for each repository may skip them.
   */
  quiet?: string[];
}

/** Returns a repository's open pull requests of any age. It reuses the pages that the listing has already fetched. */
export type ListAll = () => Promise<Pick<Listing, 'pulls' | 'problems'>>;

export interface Listing {
  pulls: PullRef[];
  /** The saved repositories that could be listed, under the names they have now. */
  repositories: Repository[];
  /** Whether the token can read each of the organisations that a search covered. */
  organisations: OrganisationAccess[];
  problems: Problem[];
  /** The ids of the pull requests that the user wrote, is assigned or reviews, where the list shows that. */
  mine?: string[];
  /**
   * The ids of the repositories that cost a request each and had no pull request to list. Later scans may skip them.
   */
  emptyRepositoryIds?: string[];
  /** The ids of the repositories that are disabled, so that nobody can reply there. */
  disabled?: string[];
  /**
   * For each saved repository, by id, a function that continues its list past the window. A repository that has no
   * entry must be listed again to get its older pull requests.
   */
  continuations?: Map<string, ListAll>;
}

/** A null value means that the pull request is no longer open. */
export type ReadResult = Result<PullRequest | null>;

/** Pull requests that were read together. `reading` is the result of reading the one that `ref` names. */
export type Batch<T = PullRequest | null> = { ref: PullRef; reading: Result<T> }[];

export type ThreadOnLines = Thread & { path: string; position: ThreadPosition };

/** Returns the stored conversation of a pull request, which can make the next read cheaper. */
export type ReadStoredPull = (pull: PullRef) => Promise<PullRequest | undefined>;

/**
 * Read-only access to a forge as one account, for the length of one scan. A failure that concerns one repository or
 * pull request is part of the result; one that concerns the whole account is thrown.
 */
export interface Reader {
  identify(): Promise<Identity>;
  /**
   * The milliseconds that the forge's clock was ahead of this computer's in its latest response, if that had a date.
   */
  clockOffset(): number | undefined;
  organisations(): Promise<OrganisationAccess[]>;
  /** Repositories to suggest for the user's list. */
  recentRepositories(): Promise<Repository[]>;
  /** Looks up repositories by name, and returns one result for each name, in the same order. */
  findRepositories(names: string[]): Promise<Result<Repository>[]>;
  listOpen(scope: Scope): Promise<Listing>;
  /** Reads the pull requests' conversations. Yields batch by batch, so that each can be stored as it arrives. */
  read(pulls: PullRef[], readStored?: ReadStoredPull): AsyncIterable<Batch>;
  /** Reads one pull request that is known only by its URL. */
  readAt(address: PullAddress): Promise<ReadResult>;
  /**
   * Returns those of `pulls` in which a thread has been resolved or reopened since they were stored. Only a forge that
   * can tell this more cheaply than by reading the conversations has this method.
   */
  findResolved?(pulls: PullRef[], readStored: ReadStoredPull): Promise<PullRef[]>;
  /** The code of a pull request as it is now, which may be later than `pull.head`. Throws if it cannot be listed. */
  openChange(pull: PullRef): Promise<PullChange>;
  /** The code that a thread is on. The keys for `cached` need to be unique only within the repository. */
  readThreadCode(pull: PullRef, thread: ThreadOnLines, cached: Cached): Promise<ThreadCode>;
  /** Reads the pull requests' sizes and checks, which a scan never does. Yields batch by batch. */
  readStats(pulls: PullRef[]): AsyncIterable<Batch<PullStats>>;
  /** The e-mail address that a person shows on their profile. */
  findEmail(person: Actor): Promise<string | null>;
}

/** Comments on a forge, as one account. Each call is one request, and throws if that fails. */
export interface Writer {
  /** The Markdown that mentions a person, and so notifies them. */
  mention(actor: Actor): string;
  /** Where unresolved comments can block a merge, the comment is posted as unresolved only if `awaitsAnswer` is set. */
  post(pull: PullRef, body: string, options?: { awaitsAnswer: boolean }): Promise<void>;
  edit(pull: PullRef, commentId: string, body: string): Promise<void>;
  remove(pull: PullRef, commentId: string): Promise<void>;
  /** Publishes what the user typed, in the thread or else at the top level. No line of it is run as a command. */
  reply(pull: PullRef, thread: ThreadAddress | undefined, body: string): Promise<void>;
  resolve(pull: PullRef, thread: ThreadAddress): Promise<void>;
  /** Whether the token has a scope for writing. Null if the forge does not tell. */
  hasWriteScope(): Promise<boolean | null>;
}

/** How one forge's URLs are parsed and built. */
export interface ForgeUrls {
  publicHost: string;
  /** A self-hosted server can live under any path. */
  serversHavePaths: boolean;
  /** The site that a bare word stands for, on a forge that has one site for each organisation. */
  siteOfName?(name: string): string;
  /** Parses a server's or organisation's address, or any URL under it. */
  parseSite(url: URL): SiteAddress | null;
  /** Parses the name or any URL of a repository on the site, and returns the name for `Reader.findRepositories`. */
  parseRepository(typed: string, site: string): string | null;
  /** Parses a pull request's URL. Only the path has to match, since a forge can be on any host. */
  parsePull(url: URL): PullAddress | null;
  /** A permalink to one line of a file. */
  fileUrl(repositoryUrl: string, commit: string, path: string, line: number): string;
  apiUrl(site: SiteAddress): string;
  newTokenUrl(site: SiteAddress, access: TokenAccess): string;
}
