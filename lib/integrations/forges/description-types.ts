// What a forge tells the rest of the extension about itself, so that no shared code has to name a forge.

import type { TokenAccess } from '@/lib/core/types/account';
import type { Cause } from '@/lib/core/types/problem';
import type { RateLimit } from './http/pacing-types';

export interface ForgeDescription {
  name: string;
  /** Repositories are grouped in projects, as on Azure DevOps, and the user can follow a whole project. */
  hasProjects: boolean;
  /** A new comment changes a pull request's entry in the list of pull requests, so a listing is enough to notice it. */
  listsComments: boolean;
  /** Comments can collapse their longer parts in `<details>`. */
  supportsDetails: boolean;
  /** The API lists the user's teams. */
  listsTeams: boolean;
  /** The API gives the expiry date of every token that has one, so a token without a date never expires. */
  reportsTokenExpiry: boolean;
  /** An account can use the browser's cookies instead of a token. */
  allowsBrowserSignIn: boolean;
  /** The first segment of a repository's name can contain a dot, so a dot does not show that it is a host. */
  allowsDotsInOwner: boolean;
  /** The segment before the number in a pull request's URL. */
  pullPathSegment: string;
  /** Headers that the forge puts on its own responses, error pages included, and a proxy does not. */
  responseHeaders: string[];
  /** Recognises the forge's own request to sign in, which would otherwise be taken for a proxy's. */
  isSignInChallenge?(status: number, headers: Headers): boolean;
  /**
   * A host's rate limits that its response headers do not show. `reported` holds those that they do show. A limit with
   * a long window is returned as a fraction of it (250 in 3 minutes, for 5,000 an hour), so that one scan cannot use
   * all of it.
   */
  hiddenRateLimits?(host: string, reported: RateLimit[]): RateLimit[];
  /** Turns a repository's name into the path of its URL, on a forge where the two differ. */
  repositoryPath?(name: string): string;
  strings: ForgeStrings;
}

export interface ForgeStrings {
  /** Tells the user how to give a token the permission to write comments. */
  writeAccessFix: string;
  /** The wording of the `Problem.note` codes that only this forge uses. The forge declares the codes in `NoteCodes`. */
  notes?: Record<string, NoteText>;
  /** The wording of the `Problem.cause` values that only this forge uses. */
  problems?: Partial<Record<Cause, (context: ProblemContext) => ProblemDescription>>;
}

/** What only the settings page needs. It is separate from the description so that the popup does not load it. */
export interface ForgeSetup {
  signIn: SignInHelp;
  /** An example of how a repository is typed into the list, such as `owner/repo`. */
  repositoryExample: string;
  /** What "Wherever I am involved" covers. */
  involvedHint: string;
  /** Tells the user how to give a token the permission to read merge rules. */
  rulesAccessFix: string;
  /** Shown for a token that sees no team, on a forge that lists teams. */
  noTeams?: string;
  /** Shown instead of an expiry date, on a forge that never gives one. */
  expiryNotReported?: string;
  /** Parses the organisation name or URL that the user typed, on a forge where a token belongs to one organisation. */
  parseOrganisation?(typed: string, site: string): string | null;
}

interface SignInHelp {
  /** The field for the server's address. */
  address: { label: string; initial: string; example: string };
  /** Says what a token that can reply allows, which on some forges is more than the radar uses. */
  replyAccess: string;
  tokenAdvice(access: TokenAccess): string;
  /** What to choose on the forge's token form, where a link cannot be trusted to fill it in. */
  tokenSteps?: {
    label: string;
    steps(organisation: string | null, access: TokenAccess): { field: string; choice: string }[];
  };
  /** A sentence that links to the form for another kind of token. */
  otherToken?: { before: string; link: string; after: string; url(site: string): string };
}

export interface NoteText {
  text: string;
  /** Replaces the general advice for a token that lacks access. */
  fix?: string;
}

interface ProblemContext {
  /** The name of what could not be read. */
  name: string;
  /** The problem's note or detail, as a sentence that ends in a space. Empty if it has neither. */
  why: string;
  noteFix: string | undefined;
}

export interface ProblemDescription {
  cause: string;
  fix: string;
  /** The label of the problem's link. */
  linkLabel?: string;
  /** The fix is made on the settings page. */
  inSettings?: true;
}
