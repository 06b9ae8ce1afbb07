import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { CodeLine } from '@/lib/core/types/thread-code';
import type { EditLine } from '@/lib/features/radar/thread/edit-lines';
import type { CodeSpan } from '@/lib/features/radar/thread/highlight';
import { hangingIndentOf, removeCommonIndent } from '@/lib/features/radar/thread/indentation';
import { splitAtRanges, type TextRange } from '@/lib/features/radar/thread/ranges';
import { COMMENT as TEXT } from './strings';
import { useHighlighting } from './use-highlighting';
import './code.css';

/** Longer code is folded, to fewer lines than this, so that unfolding it always shows several more. */
const MAX_UNFOLDED_LINES = 24;
const FOLDED_LINES = 16;
/** A minified file is one line, which would fill many screens. */
const MAX_FOLDED_LINE_CHARS = 600;

const TAGS = { added: 'ins', removed: 'del', unchanged: 'span' } as const;

interface Props {
  lines: (EditLine & Partial<CodeLine>)[];
  /** The file's path, or a fence's label. */
  language: string;
  /** The end that stays in view while the code is folded. */
  keep?: 'start' | 'end';
  /** The lines come from the middle of a file, so the indentation that they share says nothing. */
  isExcerpt?: boolean;
}

/** Highlighted code. Numbers and signs are drawn by the style sheet, so that copying the lines gives only the code. */
export function CodeLines({ lines, language, keep = 'start', isExcerpt }: Props): VNode {
  const [isUnfolded, setUnfolded] = useState(false);
  const kept = isUnfolded ? lines : fold(lines, keep);
  const shown = isExcerpt ? removeCommonIndent(kept) : kept;
  const spans = useHighlighting(
    shown.map(({ text }) => text),
    language,
  );
  const digits = shown.reduce((most, { number }) => Math.max(most, String(number ?? '').length), 0);
  const hasSigns = shown.some(({ change }) => change !== 'unchanged');
  const unfold = kept.some((line, index) => line !== lines[index] || kept.length < lines.length) && (
    <button type="button" class="unfold" onClick={() => setUnfolded(true)}>
      {shown.length < lines.length ? TEXT.showAllLines(lines.length) : TEXT.showLongLines}
    </button>
  );
  return (
    <div class="code">
      {keep === 'end' && unfold}
      <pre class={`${digits ? 'numbered' : ''} ${hasSigns ? 'signed' : ''}`} style={{ '--digits': String(digits) }}>
        {shown.map(({ change, number, text, isCommented, changedWords = [] }, index) => {
          const Tag = TAGS[change];
          return (
            <Tag key={index} class={isCommented ? 'code-line commented' : 'code-line'} data-number={number}>
              <code style={{ '--hanging': `${hangingIndentOf(text)}ch` }}>
                {renderSpans(spans[index] ?? [], changedWords)}
              </code>
            </Tag>
          );
        })}
      </pre>
      {keep === 'start' && unfold}
    </div>
  );
}

function fold(lines: Props['lines'], keep: Props['keep']): Props['lines'] {
  const count = lines.length > MAX_UNFOLDED_LINES ? FOLDED_LINES : lines.length;
  return (keep === 'end' ? lines.slice(-count) : lines.slice(0, count)).map((line) =>
    line.text.length > MAX_FOLDED_LINE_CHARS
      ? { ...line, text: `${line.text.slice(0, MAX_FOLDED_LINE_CHARS - 1).toWellFormed()}…` }
      : line,
  );
}

function renderSpans(spans: CodeSpan[], changedWords: TextRange[]): ComponentChildren {
  let offset = 0;
  return spans.flatMap(({ text, kind }) => {
    const parts = splitAtRanges(text, changedWords, offset);
    offset += text.length;
    // A kind is not used as a class, because the highlighter's `comment` and `tag` are classes of the page too.
    return parts.map((part, index) =>
      kind || part.isInside ? (
        <span key={`${offset} ${index}`} class={part.isInside ? 'changed' : undefined} data-kind={kind}>
          {part.text}
        </span>
      ) : (
        part.text
      ),
    );
  });
}

/** Holds the place of lines that are being read. */
export function LoadingLines({ count }: { count: number }): VNode {
  // The button that unfolds long code is as tall as a line.
  const rows = count > MAX_UNFOLDED_LINES ? FOLDED_LINES + 1 : count;
  return <div class="loading-lines" style={{ '--lines': String(rows) }} />;
}
