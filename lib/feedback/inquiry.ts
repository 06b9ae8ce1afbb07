import type { Viewer } from '../model/verdict';
import type { Aimed } from './closing';
import type { Discussion, Turn } from './discussion';
import { type Ending, endingsOf, hasUnreadSequel } from './endings';
import { type Point, pointsOf } from './points';

/** Every question that decides whether one comment awaits the viewer. */
export interface Inquiry {
  turn: Turn;
  points: Point[];
  endings: Ending[];
  /** What might be its answer is in words that the engine does not know. */
  hasUnreadSequel: boolean;
}

/** An inquiry for each turn that has any tie to the viewer. */
export function inquire(discussion: Discussion, viewer: Viewer): Inquiry[] {
  const tied = discussion.turns.flatMap((turn) => {
    const points = pointsOf(discussion, turn, viewer);
    const asking = points.filter(({ asks }) => asks.byRule);
    const ruled = asking.filter(({ aimed }) => aimed.byRule);
    const request = requestIn(turn, ruled) ?? requestIn(turn, asking) ?? requestIn(turn, points);
    return request ? [{ points, request, byRule: ruled.length > 0 }] : [];
  });
  const ruled = new Set(tied.filter(({ byRule }) => byRule).map(({ request }) => request.turn));
  return tied.map(({ points, request }) => ({
    turn: request.turn,
    points,
    endings: endingsOf(discussion, request, ruled, viewer),
    hasUnreadSequel: hasUnreadSequel(discussion, request.turn, viewer),
  }));
}

/** The request that these points make. The first gives it its character. */
export function requestIn(turn: Turn, points: Point[]): Aimed | undefined {
  const [first] = points;
  return (
    first && { turn, asks: points.map(({ ask }) => ask), expected: first.ask.expected, direction: first.direction }
  );
}
