// How the time to judge a comment grows with its length, in every shape that might trip a pattern or the parser.

import type { PullRequest } from '@/lib/core/types/conversation';
import { judge } from '@/lib/features/radar/engine/judge';
import { actorNamed } from '@/tools/cases/cases';
import { NGRAM } from '@/tools/cases/classifiers';
import { type Said, VIEWER } from '@/tools/cases/generated/conversations';
import { toSamplePull } from '@/tools/cases/generated/sample-pull';
import { commentOf, MAX_COMMENT_CHARS, PIECES } from '@/tools/cases/generated/shapes';

/** Below this, a time says more about the clock than about the engine. */
const MIN_MEASURABLE_MS = 0.5;

/** The comment as an open request to the viewer, as their reply, and outside the threads. */
function pullWith(body: string): PullRequest {
  const thread = (...comments: Said[]) => ({ path: 'src/sample.py', resolved: false, comments });
  const question = { author: 'alex', body: 'Why is the limit so low?' };
  const threads = [thread({ author: 'kim', body }), thread(question, { author: VIEWER, body })];
  return toSamplePull({ author: VIEWER, title: 'Sample', threads, comments: [{ author: 'kim', body }] }, 1);
}

/** The time that one such comment takes. */
function msFor(piece: string, length: number): number {
  const pull = pullWith(`Could you check this?\n\n${commentOf(piece, length)}`);
  const start = performance.now();
  judge(pull, { viewer: [actorNamed(VIEWER)], people: [], teams: [] }, NGRAM);
  return (performance.now() - start) / 3;
}

/** Each time is the lesser of two, since a pause can only add to it. */
function timeShapes(): { name: string; ms: number; ratio: number }[] {
  return Object.entries(PIECES).map(([name, piece]) => {
    const leastFor = (length: number): number => Math.min(msFor(piece, length), msFor(piece, length));
    const [short, ms] = [leastFor(MAX_COMMENT_CHARS / 10), leastFor(MAX_COMMENT_CHARS)];
    return { name, ms, ratio: ms / Math.max(short, MIN_MEASURABLE_MS) };
  });
}

/** The slowest shape, and the most that ten times the length multiplies the time. Linear is 10, and quadratic 100. */
export function measureLongComments(): { worstMs: number; worstRatio: number } {
  const times = timeShapes();
  return { worstMs: Math.max(...times.map(({ ms }) => ms)), worstRatio: Math.max(...times.map(({ ratio }) => ratio)) };
}
