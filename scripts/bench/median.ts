export function median(numbers: number[]): number {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? Number.NaN;
}

/** The results of several runs, one after another. */
export async function repeat<Result>(runs: number, measure: () => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (let run = 0; run < runs; run++) results.push(await measure());
  return results;
}

export async function medianOf(runs: number, measure: () => Promise<number>): Promise<number> {
  return median(await repeat(runs, measure));
}
