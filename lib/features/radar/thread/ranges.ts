/** Offsets in a text. The end is exclusive. */
export type TextRange = [start: number, end: number];

/** Splits a text that begins at `offset` into the parts inside and outside the ranges, which must be in order. */
export function splitAtRanges(text: string, ranges: TextRange[], offset = 0): { text: string; isInside: boolean }[] {
  const cuts = [0, ...ranges.flat().map((at) => Math.max(0, at - offset)), text.length];
  return cuts
    .slice(1)
    .map((end, index) => ({ text: text.slice(cuts[index], end), isInside: index % 2 === 1 }))
    .filter((part) => part.text);
}

/** Adds a range to those before it, and joins it to the last one if only spaces part them. */
export function appendRange(ranges: TextRange[], [start, end]: TextRange, text: string): void {
  const last = ranges.at(-1);
  if (last && !text.slice(last[1], start).trim()) last[1] = end;
  else ranges.push([start, end]);
}
