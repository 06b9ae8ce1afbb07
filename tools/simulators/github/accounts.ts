export interface User {
  number: number;
  login: string;
  name: string | null;
  type: string;
  /** The address on their profile. */
  email?: string;
}

export interface Organisation {
  number: number;
  login: string;
  members: string[];
  publicMembers: string[];
  /** Its private data needs a token that has been authorised for it. */
  sso: boolean;
}

export interface Token {
  value: string;
  user: User;
  /** Null for a fine-grained token. */
  scopes: string[] | null;
  /** The one account whose private repositories a fine-grained token reads. */
  owner: string;
  approved: boolean;
  /** Fine-grained permissions besides reading pull requests. `comments` stands for writing them, and `write-contents` for writing contents. */
  permissions: string[];
  /** False for a fine-grained token that was made without the permission Pull requests. */
  readsPulls: boolean;
  /** The repositories that a fine-grained token is limited to, or null for all of its owner's. */
  selected: string[] | null;
  ssoAuthorised: string[];
  expiresAt: number | null;
}
