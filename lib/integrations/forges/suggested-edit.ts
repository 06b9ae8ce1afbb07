import { splitLines } from '@/lib/core/text/lines';
import type { Forge, Thread, ThreadPosition } from '@/lib/core/types/conversation';
import type { SuggestedEdit, ThreadCode } from '@/lib/core/types/thread-code';

/** GitLab reaches no further than this above or below the commented line. */
const MAX_OFFSET_LINES = 100;
const SUGGESTION_INFO = /^suggestion(?::-(\d+)\+(\d+))?(?:\s|$)/;

/** A fenced block of a comment: the text after its opening fence, and the text between its fences. */
export interface FencedBlock {
  info: string;
  content: string;
}

interface Suggestion {
  /** The block's lines. An empty block has none, which differs from one empty line. */
  lines: string[];
  above: number;
  below: number;
}

/** Each returns undefined if `code` lacks a line that would be replaced. */
type Rule = (suggestion: Suggestion, position: ThreadPosition, code: ThreadCode) => SuggestedEdit | undefined;

const RULES: Record<Forge, Rule> = {
  // The block replaces the thread's lines.
  github({ lines: after }, { startLine, endLine }, { lines, fileLines }) {
    if (fileLines) return { before: fileLines.slice(startLine - 1, endLine), after };
    const replaced = lines.filter(({ isCommented, change }) => isCommented && change !== 'removed');
    const hasWholeRange = startLine === endLine || replaced.some(({ number }) => number === startLine);
    return hasWholeRange ? { before: replaced.map(({ text }) => text), after } : undefined;
  },

  // The block replaces the selected characters, and the rest of the first and last line stays.
  'azure-devops'({ lines }, { startLine, endLine, columns }, { fileLines = [] }) {
    const before = fileLines.slice(startLine - 1, endLine);
    if (!before.length) return undefined;
    if (!columns) return { before, after: lines };
    const start = before[0]?.slice(0, columns.start - 1);
    const end = fileLines[endLine - 1]?.slice(columns.end - 1) ?? '';
    return { before, after: `${start}${lines.join('\n')}${end}`.split('\n') };
  },

  // The block replaces the thread's last line, and as many above and below it as its fence says.
  gitlab({ lines: after, above, below }, { endLine }, { fileLines = [] }) {
    if (endLine > fileLines.length) return undefined;
    return { before: fileLines.slice(Math.max(0, endLine - 1 - above), endLine + below), after };
  },
};

/**
 * What a block in one of the thread's comments would change, or null if the block is not a suggestion. `code` is
 * undefined while it is being read, and if it could not be.
 */
export function suggestedEditOf(
  { info, content }: FencedBlock,
  forge: Forge,
  { position }: Pick<Thread, 'position'>,
  code: ThreadCode | undefined,
): SuggestedEdit | null {
  const match = SUGGESTION_INFO.exec(info.trim());
  if (!match) return null;
  const offset = (digits = '0'): number => Math.min(Number(digits), MAX_OFFSET_LINES);
  const suggestion = { lines: splitLines(content), above: offset(match[1]), below: offset(match[2]) };
  // No forge applies a suggestion to the file as it was before the change.
  const edit = position?.side === 'new' && code && RULES[forge](suggestion, position, code);
  return edit || { before: [], after: suggestion.lines };
}
