import type { Actor } from '@/lib/core/types/conversation';
import type { Segment, Turn } from './turn';
import type { Expected } from './types';

/** What became of a comment in which the viewer asked something of other people. */
export interface SentDecision {
  turn: Turn;
  /** The comment before it in its thread. */
  previous: Turn | undefined;
  /** The sentences that ask, the plainest first. */
  sentences: Segment[];
  expected: Expected;
  askedOf: Actor[];
  /**
   * `answered`: the viewer may not have seen the answer yet. `over`: they have, or it is otherwise likely to be settled.
   * `repeated`: another of their comments stands for this one.
   */
  outcome: 'waiting' | 'answered' | 'over' | 'repeated';
  /** The comment or vote that answered the request, or took it back. */
  closedBy?: Turn;
}
