export interface User {
  number: number;
  login: string;
  name: string | null;
  type: string;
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
  /** Fine-grained permissions besides pull requests. */
  permissions: string[];
  ssoAuthorised: string[];
  expiresAt: number | null;
}
