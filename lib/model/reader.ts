import type { Account, OrganisationAccess } from './account';
import type { Actor, Instant, PullAddress, PullRef, PullRequest, Repository } from './conversation';
import type { Outcome, Problem } from './problem';

export interface Credential extends Pick<Account, 'forge' | 'host' | 'organisation' | 'expiresAt'> {
  token: string;
}

export interface Identity {
  user: Actor;
  expiresAt: Instant | null;
}

export interface Listing {
  pulls: PullRef[];
  /** The repositories that were asked for, under the names they have now. */
  repositories: Repository[];
  problems: Problem[];
}

/** A null value is a pull request that is no longer open. */
export type Reading = Outcome<PullRequest | null>;

/**
 * Read-only access to a forge as one account, for the length of one scan. A failure that concerns one repository or
 * pull request is part of the result; one that concerns the whole account is thrown.
 */
export interface Reader {
  identify(): Promise<Identity>;
  organisations(): Promise<OrganisationAccess[]>;
  recentRepositories(): Promise<Repository[]>;
  findRepositories(names: string[]): Promise<Outcome<Repository>[]>;
  /** Open pull requests created since the instant, and earlier ones that the user wrote or reviews. */
  listOpen(scope: Repository[] | 'involved', since: Instant | null): Promise<Listing>;
  /** Yields batch by batch, so that each is stored before the next is fetched. */
  read(pulls: PullRef[]): AsyncIterable<{ ref: PullRef; reading: Reading }[]>;
  readAt(address: PullAddress): Promise<Reading>;
}
