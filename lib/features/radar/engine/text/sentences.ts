/** A run of a paragraph. A line break is a `\n` in the text. */
export type Span =
  | { kind: 'text' | 'code' | 'url'; text: string }
  /** A mention that the forge shows by name. */
  | { kind: 'mention'; text: string; mention: string };

export interface Sentence {
  /** The sentence as people read it. */
  text: string;
  /** The sentence with a plain word in place of each piece of code and each URL, and every mention as `@handle`. */
  plain: string;
}

/** Stands for a span that is not text while a paragraph is split, since code and URLs contain stops of their own. */
const SLOT = '\0';
const SENTENCE_BREAK = /(?<=[.!?؟]["')]?)(?<!\b(?:e\.g|i\.e|vs|cf|etc)\.|\.\.)\s|(?<=[。？！])|\n/i;
/** The forges strike out between single tildes too, which Markdown does not. */
const STRUCK_OUT = /(?<!\S)~[^\s\d/~][^~\n\0]*(?<!\s)~(?!\w)/g;
/** A line that goes on in lower case was only wrapped. */
const WRAPPED_LINE = /\n(?<=[\p{L},]\n)(?=\p{Ll})/gu;
const CALLOUT_MARKER = /^\[!\w+\]/;
const COMMIT_HASH = /\b(?=[a-f]*\d)[\da-f]{7,40}\b/g;

export function splitSentences(spans: Span[]): Sentence[] {
  const slots = spans.filter(({ kind }) => kind !== 'text').reverse();
  const paragraph = spans.map(({ kind, text }) => (kind === 'text' ? text : SLOT)).join('');
  return paragraph
    .replace(CALLOUT_MARKER, '')
    .replace(STRUCK_OUT, '')
    .replace(WRAPPED_LINE, ' ')
    .split(SENTENCE_BREAK)
    .map((sentence) => fillSlots(sentence.trim(), slots))
    .filter(({ text }) => text);
}

/** Takes what belongs in each of the sentence's slots off the end of `slots`. */
function fillSlots(sentence: string, slots: Span[]): Sentence {
  const [first = '', ...rest] = sentence.split(SLOT);
  let [text, plain] = [first, first];
  for (const after of rest) {
    const span = slots.pop();
    text += (span?.kind === 'code' ? `\`${span.text}\`` : span?.text) + after;
    plain += (span?.kind === 'mention' ? `@${span.mention}` : span?.kind === 'code' ? 'X' : 'link') + after;
  }
  return { text, plain: plain.replace(/\s+/g, ' ') };
}

export function withoutCommitHashes(plain: string): string {
  return plain.replace(COMMIT_HASH, 'commit');
}
