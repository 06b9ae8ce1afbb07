// A case has its threads' paths, and no lines or code. These stand in for them, and say that they do.
import { createHash } from 'node:crypto';
import type { Place } from './places';

const FUNCTIONS = 8;

function sampleFunction(number: number, isChanged: boolean): string[] {
  return [
    '// Sample code: the real lines are not part of the case.',
    `function sampleStep${number}(samples, limit = ${number * 10}) {`,
    isChanged ? "  const kept = samples.filter((sample) => sample.state === 'ready');" : '  const kept = samples;',
    '  if (kept.length > limit) throw new Error("Too many samples");',
    '  return kept.map((sample) => sample.value);',
    '}',
    '',
  ];
}

function sampleFile(isChanged: boolean): string {
  return Array.from({ length: FUNCTIONS }, (_, index) => sampleFunction(index + 1, isChanged))
    .flat()
    .join('\n');
}

const FILE = { before: sampleFile(false), after: sampleFile(true) };

/** A changed line, or a range that starts with one. The id of the thread's first comment decides which. */
export function samplePlace(firstCommentId: string | number): Place {
  const [first = 0, second = 0] = createHash('sha256').update(String(firstCommentId)).digest();
  const changedLine = (first % FUNCTIONS) * sampleFunction(1, true).length + 3;
  return { ...FILE, ...(second % 4 ? { line: changedLine } : { startLine: changedLine, line: changedLine + 2 }) };
}
