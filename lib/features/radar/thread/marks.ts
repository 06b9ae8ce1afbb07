// Finds an excerpt's sentences in the comment that they came from. An excerpt is plain text, and may have shortened
// links, hashes and sentences, so only letters, digits and question marks are compared.
import type { Token } from 'markdown-it';
import { ownWordsOf } from '@/lib/features/radar/engine/excerpt/own-words';
import { appendRange, type TextRange } from './ranges';

const LINK_OR_HASH = /https?:\/\/[^\s<>]*[^\s<>.,:;!?)'"]|\b(?=[a-f]*\d)[\da-f]{7,64}\b/g;
/** Takes the place of text that is not compared. Unicode calls it the object replacement character. */
const GAP = '\uFFFC';
/** A callout is drawn as a quotation, but holds the writer's own words. */
const CALLOUT_LABEL = /^(?:\[!\w+\]|(?:note|warning|important)\b:?)/i;
/** A shorter part of a sentence could come from anywhere. */
const MIN_FRAGMENT_CHARS = 20;
/** `Intl.Segmenter` would not end a sentence before a small letter. One that ends early, at "e.g.", is still found. */
const SENTENCE = /.+?(?:[.!?؟]["'”)]*(?=\s)|[。？！]|$)/gm;

/** A paragraph, a heading or a table's cell. */
interface Block {
  text: string;
  leaves: { token: Token; start: number }[];
  marked: TextRange[];
}

interface Sentence {
  block: Block;
  range: TextRange;
  /** The comparable text between its links and hashes. */
  keys: string[];
}

export interface TextMarks {
  /** For each text or inline code token that has any, the ranges of its content to mark. */
  ranges: Map<Token, TextRange[]>;
  /** Every sentence that the writer wrote is marked. */
  isEverything: boolean;
}

export function findMarks(tokens: Token[], excerpt: string): TextMarks {
  const blocks = blocksOf(tokens);
  const sentences = blocks.flatMap(sentencesOf);
  const found = findSentences(sentences, ownWordsOf(excerpt));
  for (const { block, range } of sentences.filter((each) => found.has(each)))
    appendRange(block.marked, range, block.text);

  const ranges: TextMarks['ranges'] = new Map();
  for (const { leaves, marked } of blocks)
    for (const { token, start } of leaves) {
      const within = marked
        .map(([from, to]): TextRange => [Math.max(0, from - start), Math.min(token.content.length, to - start)])
        .filter(([from, to]) => from < to);
      if (within.length) ranges.set(token, within);
    }
  return { ranges, isEverything: found.size === sentences.length };
}

/** Each part of the excerpt accounts for one sentence. The longest go first, since a short one can be part of them. */
function findSentences(sentences: Sentence[], excerpt: string): Set<Sentence> {
  const lengthOf = ({ keys }: Sentence): number => keys.join('').length;
  const found = new Set<Sentence>();
  let rest = excerpt.replace(LINK_OR_HASH, '…').split('…').map(keyOf).join(GAP);
  for (const sentence of sentences.toSorted((a, b) => lengthOf(b) - lengthOf(a))) {
    if (!sentence.keys.every((key) => rest.includes(key))) continue;
    for (const key of sentence.keys) rest = rest.replace(key, GAP);
    found.add(sentence);
  }
  // What remains may be a part of a sentence that was too long for the excerpt.
  for (const fragment of rest.split(GAP).filter(({ length }) => length >= MIN_FRAGMENT_CHARS)) {
    const sentence = sentences.find(({ keys }) => keys.join('').includes(fragment));
    if (sentence) found.add(sentence);
  }
  // An excerpt leaves out the greeting or the name that its first sentence opens with.
  const [opening] = rest.split(GAP);
  const first = opening && sentences.find(({ keys }) => keys.join('').endsWith(opening));
  if (first) found.add(first);
  return found;
}

function keyOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}?؟？]+/gu, '');
}

/** Quotations are left out, because they are somebody else's words. */
function blocksOf(tokens: Token[]): Block[] {
  const isQuotation: boolean[] = [];
  return tokens.flatMap((token, index) => {
    if (token.type === 'blockquote_open') isQuotation.push(!CALLOUT_LABEL.test(blockOf(tokens[index + 2]).text));
    if (token.type === 'blockquote_close') isQuotation.pop();
    return token.type === 'inline' && !isQuotation.includes(true) ? blockOf(token) : [];
  });
}

function blockOf(inline: Token | undefined): Block {
  const block: Block = { text: '', leaves: [], marked: [] };
  let isStruckOut = false;
  for (const token of inline?.children ?? []) {
    if (token.tag === 's') isStruckOut = token.nesting === 1;
    else if (token.tag === 'br' || token.type === 'image') block.text += '\n';
    else if (!isStruckOut && (token.type === 'text' || token.type === 'code_inline')) {
      block.leaves.push({ token, start: block.text.length });
      // Punctuation in code does not end a sentence.
      block.text += token.type === 'text' ? token.content : token.content.replace(/[.!]/g, '_');
    }
  }
  return block;
}

function sentencesOf(block: Block): Sentence[] {
  const text = block.text.replace(LINK_OR_HASH, ({ length }) => GAP.repeat(length));
  return [...text.matchAll(SENTENCE)].flatMap(({ 0: segment, index }) => {
    const keys = segment
      .split(/[\uFFFC…]+/)
      .map(keyOf)
      .filter(Boolean);
    const start = index + segment.length - segment.trimStart().length;
    return keys.length ? { block, range: [start, index + segment.trimEnd().length], keys } : [];
  });
}
