import type { Instant } from '@/lib/core/types/conversation';
import type { Problem } from '@/lib/core/types/problem';
import { describeProblem } from './problem-strings';

export interface MergedProblem {
  key: string;
  problem: Problem;
  sites: string[];
}

/** Merges the problems whose cause, fix and link differ only in the site's name, except those that `standsAlone`. */
export function mergeProblems(
  problems: Problem[],
  now: Instant,
  standsAlone?: (problem: Problem) => unknown,
): MergedProblem[] {
  const merged = new Map<string, MergedProblem>();
  for (const problem of problems) {
    const { site, subject, link } = problem;
    const key = JSON.stringify([describeProblem(problem, now, []), link, standsAlone?.(problem) ? [site, subject] : 0]);
    const entry = merged.get(key) ?? { key, problem, sites: [] };
    if (!entry.sites.includes(site)) entry.sites.push(site);
    merged.set(key, entry);
  }
  return [...merged.values()];
}
