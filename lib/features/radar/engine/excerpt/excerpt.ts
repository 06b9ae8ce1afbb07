import type { Segment, Turn } from '../turn';

const MAX_EXCERPT_CHARS = 280;

/**
 * The words by which a list shows a comment. `sentences` are those that matter, the best first; with none, the comment
 * is shown from its start. `previous` is the comment that it answers, for a sentence that cannot stand alone.
 */
export function excerptOf(turn: Turn, sentences: Segment[], _previous?: Turn): string {
  const whole = joined(
    turn.text.parts.flatMap((part, index) => (typeof part === 'string' ? [] : { written: part.text, index })),
  );
  const shown: Segment[] = [];
  for (const sentence of whole.length > MAX_EXCERPT_CHARS ? sentences : [])
    if (!shown.length || joined([...shown, sentence]).length <= MAX_EXCERPT_CHARS) shown.push(sentence);
  return shorten(joined(shown) || whole || turn.comment.body.replace(/^```.*$/gm, '').trim());
}

/** Joins sentences in their written order, with an ellipsis wherever something stood between two of them. */
function joined(sentences: Pick<Segment, 'written' | 'index'>[]): string {
  return sentences
    .toSorted((a, b) => a.index - b.index)
    .map(({ written, index }, at, all) => (at && all[at - 1]?.index !== index - 1 ? `… ${written}` : written))
    .join(' ');
}

function shorten(words: string): string {
  return words.length > MAX_EXCERPT_CHARS ? `${words.slice(0, MAX_EXCERPT_CHARS).toWellFormed().trimEnd()}…` : words;
}
