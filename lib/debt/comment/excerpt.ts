import type { Violation } from '../../model/debt';

/** The offending line with some around it, moved to the left margin. */
export function excerptOf({ line, context }: Violation, above: number, below: number): Violation['context'] {
  const firstLine = Math.max(context.firstLine, line - above);
  const lines = context.lines.slice(firstLine - context.firstLine, line + below + 1 - context.firstLine);
  const margin = Math.min(...lines.filter((each) => each.trim()).map((each) => each.search(/\S/)));
  return { firstLine, lines: lines.map((each) => each.slice(margin).trimEnd()) };
}
