import type { PersonSetting } from '@/lib/core/settings/types';
import type { Actor, Instant } from '@/lib/core/types/conversation';
import type { REQUEST_KINDS } from './classifier/types';

/** The user on one host: every identity that their accounts there resolve to. */
export type Viewer = (Actor & { nicknames?: string[] })[];

/** Everything besides the pull request that a verdict depends on. */
export interface ViewerContext {
  viewer: Viewer;
  people: PersonSetting[];
  teams: Actor[];
  /** What accounts have shown on the stored pull requests, by id. Without it, only this pull request is evidence. */
  habits?: Map<string, Habit>;
}

/** Why an account that the forge calls a person may be automation. */
export type AutomationSign = 'name' | 'template';

/** An account that repeats a text either posts little but such templates, or also writes as people do. */
export type Habit = { kind: 'templates'; hashes: string[] } | { kind: 'varied' };

/** What one account wrote on one pull request, as fingerprints: one for each time that it posted a text. */
export interface Writing {
  id: string;
  /** The account is named like automation. */
  named: boolean;
  /** The account opened, reviews or is assigned the pull request, or replied in a thread. */
  takesPart: boolean;
  /** The texts that are long enough to be templates. */
  notices: string[];
  /** The other texts. */
  remarks: string[];
  /** The habit that the verdict was reached with. */
  habit?: Habit;
}

export type Expected = (typeof REQUEST_KINDS)[number];

/** Why a request is the viewer's to answer. */
export type Direction = 'own-pull-request' | 'mention' | 'named' | 'reply' | 'requested-reviewer' | 'follow-up';

export type Closure =
  | 'answered'
  | 'answered-by-another'
  | 'reviewed'
  | 'resolved'
  | 'dismissed'
  | 'withdrawn'
  | 'no-action-needed'
  | 'asker-satisfied'
  | 'asker-approved'
  | 'superseded';

/**
 * What the engine is not sure of: that it asks, that it is for the viewer, that no thread has it, that it is open, that
 * it read it right, or that a person wrote it.
 */
export type Doubt = 'asks' | 'aimed' | 'covered' | 'ends' | 'language' | `automation-${AutomationSign}`;

export type Blocking =
  | { proof: 'said'; by: string; words: string }
  | { proof: 'changes-requested' | 'required-reviewer'; amongOthers: boolean };

/** Worth knowing about an open request, but no reason to think it answered. */
export type Hint = 'pushed-since' | 'unsent-reply' | 'outdated-line';

/** A comment as a list shows it. */
export interface ListedComment {
  key: string;
  commentId: string;
  url: string;
  /** The sentences that matter, as plain text. */
  words: string;
  /** Absent on a top-level comment. A comment on a whole file has no line. */
  location?: { path: string; line?: number };
  contentHash: string;
  wordingHash: string;
}

/** Something that a person asked of the viewer, with the evidence. With no closure and no doubt, it awaits. */
export interface FeedbackRequest extends ListedComment {
  asker: string;
  /** The sentences that ask, to be marked in the comment. Absent if `words` holds only those, or none stands out. */
  askingWords?: string;
  expected: Expected;
  direction: Direction;
  askedAt: Instant;
  sourceUpdatedAt: Instant;
  /** The comment, or every comment of its thread. */
  comments: { id: string; sentAt: Instant }[];
  /** The viewer's team that was asked, when the viewer was not. */
  team: string | null;
  blocking: Blocking | null;
  /** Merge rules that could not be read might have proved it blocking. */
  rulesUnread: boolean;
  closure: Closure | null;
  /** The id of the comment that closed it. */
  closedBy?: string;
  doubt?: Doubt;
  /** The user's own LLM decided, where the engine was in doubt. With a `doubt`, it said that the request does not await. */
  bySecondOpinion?: true;
  /** Absent when there are none, and on a closed request. */
  hints?: Hint[];
}

/** Something that the viewer said that they would do, and has not said is done. Its key ends in `|promise`. */
export interface OpenPromise extends ListedComment {
  /** The handle of the person whom the comment answers, if it answers anybody. */
  promisedTo: string | null;
  promisedAt: Instant;
}

/** Something that the viewer asked of other people. Its key ends in `|waiting`. */
export interface SentRequest extends ListedComment {
  /** Empty if nobody in particular was asked. */
  askedOf: Pick<Actor, 'id' | 'handle' | 'mention'>[];
  askedAt: Instant;
  /** Set once somebody has answered, until the viewer writes again or the thread is resolved. */
  answer?: { commentId: string; url: string; by: string; words: string; at: Instant };
}

/** A request for the viewer's review, or failing that for a review by a team of theirs. */
export interface RequestedReview {
  team: string | null;
  /** Absent where the forge does not say. */
  requestedAt?: Instant;
  /** The pull request cannot be merged without this approval. */
  required?: true;
  /** The viewer has reviewed the pull request before. */
  askedAgain?: true;
}

export interface Verdict {
  requests: FeedbackRequest[];
  /** Absent when there are none. */
  promises?: OpenPromise[];
  /** Absent when there are none. */
  sentRequests?: SentRequest[];
  reviewRequested: RequestedReview | null;
  /** The teams among the reviewers, for the user to say which are theirs. */
  teams: Actor[];
  /** Commenters whom the forge calls people, for the user to correct. */
  commenters: { id: string; handle: string }[];
  /** The evidence of templates, to be compared across pull requests. A verdict from an earlier release lacks it. */
  writings?: Writing[];
}
