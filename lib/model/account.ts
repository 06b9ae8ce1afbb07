import type { Actor, Forge, Instant } from './conversation';
import type { Problem } from './problem';

/** A credential, without its secret. */
export interface Account {
  id: string;
  forge: Forge;
  host: string;
  user: Actor;
  /** The organisation that the user says the token was made for. */
  organisation: string | null;
  expiresAt: Instant | null;
  /** When this token was saved. */
  connectedAt: Instant;
  /** When the forge last confirmed `user`, whose handle can change. */
  checkedAt: Instant;
}

export interface OrganisationAccess {
  name: string;
  /** Null when the token can read the organisation's private repositories. */
  problem: Problem | null;
}
