import type { Actor, Instant, Site } from './conversation';
import type { Problem, Result } from './problem';

export interface SiteAddress extends Site {
  /** Where requests go. It differs from `site` for an organisation that is used under an older address. */
  baseUrl: string;
}

/** What a new token is made for: scans alone, or replying and resolving as well. */
export type TokenAccess = 'read' | 'reply';

/** A credential, without its secret. */
export interface Account extends SiteAddress {
  id: string;
  /** The account has no token, and uses the browser's cookies. */
  browserSignIn: boolean;
  /**
   * A self-hosted forge is behind a sign-in proxy, so the browser's cookies and client certificate go with the token.
   */
  behindProxy?: boolean;
  paused: boolean;
  user: Actor;
  /** The ids of the host's users, this one among them, that the user has confirmed as all being their own. */
  ownUserIds?: string[];
  /** The user's teams, on a forge that lists them. */
  teams: Actor[];
  /** The organisation that the user says the token was made for. */
  organisation: string | null;
  /** When the token expires, according to the forge. */
  expiresAt: Instant | null;
  /** The start of the expiry day that the user typed, where the forge gives none. Scans never write this field. */
  typedExpiresAt?: Instant | null;
  /** The expiry date for which an alert has already been shown. */
  warnedOf?: Instant | null;
  addedAt: Instant;
  /** When this token was saved. */
  connectedAt: Instant;
  /** When the forge last confirmed `user`, whose handle can change. */
  checkedAt: Instant;
  /** Whether the token has a scope for writing. Null if the forge does not tell, and absent until it has been asked. */
  hasWriteScope?: boolean | null;
  /** The user followed the link to a read-only token before pasting this one, but may have changed that form. */
  isFromReadOnlyLink?: boolean;
  /** The forge has accepted a reply from this token, or let it resolve a thread. */
  hasWritten?: boolean;
  /** What the forge has refused this token, by the id of the repository. A token that cannot reply cannot resolve. */
  writeRefusals?: Record<string, 'reply' | 'resolve'>;
  /** The last time that the forge asked for a pause. */
  backOff?: BackOff;
  /** The batch size for each kind of query that has timed out. */
  batchSizes?: Record<string, BatchSize>;
}

/** How many items one request may ask about. */
export interface BatchSize {
  size: number;
  timedOutAt: Instant;
  /** When a larger batch may be tried. */
  growAt: Instant;
}

interface BackOff {
  /** The problem to show until the pause ends. */
  problem: Problem;
  from: Instant;
  until: Instant;
  /** How many pauses came just before this one. */
  repeats: number;
}

/** What the user fills in to add an account, or to replace its token. */
export interface SignIn
  extends SiteAddress,
    Pick<Account, 'browserSignIn' | 'behindProxy' | 'organisation' | 'isFromReadOnlyLink'> {
  token: string;
  /** The id of the account whose token is being replaced. */
  replaces?: string;
  /** The users of an `IdentityQuestion` to which the user has said yes. */
  confirmedUserIds?: string[];
}

/**
 * The question to ask when a sign-in belongs to another user than the host's existing accounts, `others`. With `merge`,
 * `user` would be added as the same person. With `switch`, `user` would replace them.
 */
export interface IdentityQuestion {
  kind: 'merge' | 'switch';
  user: Actor;
  others: Actor[];
}

/** With a question, nothing has been saved. */
export type SignInOutcome =
  (Result<Account> & { question?: undefined }) | { value?: undefined; problem?: undefined; question: IdentityQuestion };

export interface OrganisationAccess {
  name: string;
  /** Null when the token can read the organisation's private repositories. */
  problem: Problem | null;
  /**
   * How many private repositories the token sees, if it can be limited to some. The forge does not say whether that is
   * all.
   */
  privateRepositories?: number;
}
