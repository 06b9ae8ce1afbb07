/** What is measured, and the most that each may be. `docs/performance.md` has the method. */
export const LIMITS = {
  githubColdRequests: 10,
  githubIdleRequests: 2,
  githubPointsPerHour: 150,
  azureIdleRequests: 40,
  gitlabIdleRequests: 35,
  coldScanVsBaseline: 0.25,
  coldScanSettledVsBaseline: 4,
  encoderLoadsIdleScan: 0,
  encoderRunsOneNewComment: 5,
  encoderPeakMb: 250,
  encoderKeptMb: 50,
  worstStalenessMinutes: 15,
  tenfoldTimeRatio: 11,
  tenfoldMemoryRatio: 2,
  longCommentRatio: 30,
  popupVsEmptyPage: 3,
  popupVsEmptyPageWhileEncoding: 3,
  popupGzipKb: 35,
  contentGzipKb: 15,
  workerKb: 600,
  zipMb: 42,
  backlogMsPer1000Pulls: 100,
  backlogRequestsPer1000Pulls: 25,
  debtMsPer10kLines: 1000,
  gitlabRequestsPerHour250Projects: 2000,
  gitlabPeakRequestsPerMinute: 50,
  azurePeakRequestsPer5Minutes: 250,
  popupFiveYearsRatio: 1.2,
  popup1000ItemsRatio: 1.5,
  triage1000ItemsRatio: 1.5,
};

export type Key = keyof typeof LIMITS;
export type Figures = Partial<Record<Key, number>>;

export const KEYS = Object.keys(LIMITS) as Key[];

/** The keys that start with any of the comma-separated names, in the table's order. */
export function parseKeys(list: string): Key[] {
  const names = list.split(',').map((name) => name.trim());
  const unknown = names.find((name) => !name || !KEYS.some((key) => key.startsWith(name)));
  if (unknown !== undefined) throw new Error(`--only has no key "${unknown}". The keys are ${KEYS.join(', ')}.`);
  return KEYS.filter((key) => names.some((name) => key.startsWith(name)));
}

/** Those of the keys that were measured, to three significant digits. */
export function rounded(figures: Figures, keys: Key[]): Figures {
  return Object.fromEntries(
    keys.flatMap((key) => (key in figures ? [[key, Number(figures[key]?.toPrecision(3))]] : [])),
  );
}

export function tableOf(figures: Figures, keys: Key[]): string {
  const row = (key: string, value: unknown, limit: unknown, note: string): string =>
    `${key.padEnd(34)}${String(value).padStart(9)}${String(limit).padStart(9)}  ${note}`.trimEnd();
  const rows = keys.map((key) => {
    const value = figures[key];
    return row(key, value ?? '', LIMITS[key], value === undefined ? 'failed' : value <= LIMITS[key] ? '' : 'over');
  });
  return [row('', 'Measured', 'At most', ''), ...rows].join('\n');
}
