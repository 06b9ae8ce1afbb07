/** The middle result of several runs, one after another. */
export async function medianOf(runs: number, measure: () => Promise<number> | number): Promise<number> {
  const results: number[] = [];
  for (let run = 0; run < runs; run++) results.push(await measure());
  return results.sort((a, b) => a - b)[runs >> 1] ?? Number.NaN;
}
