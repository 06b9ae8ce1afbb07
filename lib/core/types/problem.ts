import type { Instant } from './conversation';

export type Cause =
  | 'token-malformed'
  | 'token-rejected'
  | 'token-expired'
  | 'signed-out'
  /** Something between the browser and the forge answered in the forge's place. */
  | 'proxy-page'
  /** The sign-in now belongs to another user than the one that the account was saved with. */
  | 'other-user'
  /** A host's accounts belong to several users, and the user has not confirmed that all are their own. */
  | 'users-unconfirmed'
  | 'permission-missing'
  | 'sso-required'
  /** An organisation has yet to approve the token. */
  | 'approval-pending'
  /** The token sees only an owner's public repositories. */
  | 'public-only'
  | 'forbidden'
  | 'not-found'
  | 'not-an-address'
  | 'offline'
  | 'rate-limited'
  | 'overloaded'
  /** The radar has used its share of the rate limit, and goes on later. */
  | 'paced'
  | 'timed-out'
  /** The connection hung, or broke in the middle of the response. */
  | 'cut-off'
  | 'unavailable'
  /** The forge's response did not have the expected form. */
  | 'unreadable'
  | 'too-many'
  | 'too-many-comments'
  | 'disk-full'
  | 'unexpected';

/**
 * The codes that a `Note` can have. `shared` holds those that any forge can use. Each forge adds a property with its
 * own codes by declaration merging, in its `strings.ts`.
 */
export interface NoteCodes {
  shared:
    | 'link-elsewhere'
    | 'cookies-not-sent'
    | 'cookies-refused'
    | 'certificate-not-sent'
    | 'no-active-account'
    | 'changes-not-ready'
    | 'pushes-keep-coming';
}

/** What a reader has found out about a problem besides its cause. */
export type Note = NoteCodes[keyof NoteCodes];

/** What could not be read. Pull requests are named `repository#number`. */
export interface Subject {
  kind: 'account' | 'search' | 'organisation' | 'repository' | 'pull-request';
  name: string;
}

export interface Problem {
  cause: Cause;
  site: string;
  subject: Subject;
  /** The id of the account that has the problem, since two accounts on a site can have the same name. */
  accountId?: string;
  /** The forge's page on which the user can fix the problem. */
  link?: string;
  /** The forge's own explanation, or the limit that was passed. */
  detail?: string;
  note?: Note;
  /** When the token expired, or until when the forge wants no requests. */
  at?: Instant;
}

export type Result<T> = { value: T; problem?: undefined } | { value?: undefined; problem: Problem };

/** Why a pull request could not be read as it is now. */
export type FetchError = { state: 'no-account' | 'closed' } | { state: 'unread'; problem: Problem };
