import type { Actor, Instant } from './conversation';

/** The user on one host: every identity that their accounts there resolve to. */
export type Viewer = Actor[];

export type Expected = 'answer' | 'change' | 'decision' | 'review' | 'acknowledgement';

/** Why a request is the viewer's to answer. */
export type Direction = 'own-pull-request' | 'mention' | 'named' | 'reply' | 'requested-reviewer' | 'follow-up';

export type Closure =
  | 'answered'
  | 'reviewed'
  | 'resolved'
  | 'hidden'
  | 'dismissed'
  | 'withdrawn'
  | 'no-action-needed'
  | 'asker-satisfied'
  | 'asker-approved'
  | 'superseded'
  | 'covered-by-threads';

export type Blocking =
  | { proof: 'said'; by: string; words: string }
  | { proof: 'changes-requested' | 'required-reviewer'; amongOthers: boolean };

/** Something that a person asked of the viewer, with the evidence. While it has no closure, it awaits. */
export interface Request {
  key: string;
  commentId: string;
  url: string;
  asker: string;
  /** The sentences that ask, as plain text. */
  words: string;
  expected: Expected;
  direction: Direction;
  askedAt: Instant;
  sourceUpdatedAt: Instant;
  contentHash: string;
  wordingHash: string;
  thread: { path: string | null; commentIds: string[] } | null;
  blocking: Blocking | null;
  closure: Closure | null;
}

export interface Verdict {
  requests: Request[];
  reviewRequested: boolean;
  /** Commenters whom the forge calls people, for the user to correct. */
  commenters: { id: string; handle: string; namedLikeAutomation: boolean }[];
}
