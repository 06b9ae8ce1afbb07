import type { Signs } from './signs/signs';

/** What the engine asks about a comment: does it ask, is it for the viewer, do threads cover it, does this end it? */
export type Matter = 'asks' | 'aimed' | 'covered' | 'ends';

/** The rules answer every question. Where they are not certain, there are signs to weigh, their answer among them. */
export interface Question {
  matter: Matter;
  byRule: boolean;
  signs: (() => Signs) | null;
}

export function question(matter: Matter, byRule: boolean, certain: boolean, signs: () => Signs): Question {
  return { matter, byRule, signs: certain ? null : signs };
}
