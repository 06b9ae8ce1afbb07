import type { Ending } from './endings';
import type { Inquiry } from './inquiry';
import type { Point } from './points';
import type { Matter, Question } from './question';

/** By matter, setting and sign. `npm run train` writes them. */
export type Weights = Record<Matter, Record<string, Record<string, number | undefined> | undefined>>;

/** An inquiry with the chance, from 0 to 1, that each answer is yes. */
export interface Weighed {
  points: (Point & { chances: Record<Exclude<Matter, 'ends'>, number> })[];
  endings: (Ending & { chance: number })[];
  /** That some point asks the viewer for something that no thread carries, and that nothing has closed it. */
  awaits: number;
}

export function logistic(score: number): number {
  return 1 / (1 + Math.exp(-score));
}

/** The chance of at least one of several independent things. */
export function anyOf(chances: number[]): number {
  return 1 - chances.reduce((none, chance) => none * (1 - chance), 1);
}

function chanceOf({ matter, byRule, signs }: Question, weights: Weights | null): number {
  if (!signs || !weights) return Number(byRule);
  let score = 0;
  for (const [setting, names] of Object.entries(signs())) {
    const known = weights[matter][setting];
    if (known) for (const name of names) score += known[name] ?? 0;
  }
  return logistic(score);
}

/** Without weights, the rules' answers stand. */
export function weigh(inquiry: Inquiry, weights: Weights | null): Weighed {
  const points = inquiry.points.map((point) => ({
    ...point,
    chances: {
      asks: chanceOf(point.asks, weights),
      aimed: chanceOf(point.aimed, weights),
      covered: chanceOf(point.covered, weights),
    },
  }));
  const endings = inquiry.endings.map((ending) => ({ ...ending, chance: chanceOf(ending.ends, weights) }));
  const asked = anyOf(points.map(({ chances: { asks, aimed, covered } }) => asks * aimed * (1 - covered)));
  return { points, endings, awaits: asked * (1 - anyOf(endings.map(({ chance }) => chance))) };
}
