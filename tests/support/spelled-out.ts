// A classifier for tests of the steps around it. Each comment spells out what the classifier says of it.
import { COMMENT_TAGS, COMMITMENT_TAGS, SENTENCE_TAGS } from '@/lib/features/radar/engine/classifier/types';

/** "asks=90" is a probability of 0.9. */
const numberIn = (text, name) => Number(new RegExp(`\\b${name}=(\\d+)`).exec(text)?.[1] ?? 0) / 100;
const tagsIn = (text, names) => Object.fromEntries(names.map((name) => [name, numberIn(text, name)]));
export const SPELLED_OUT = {
  tagSentences: ({ sentences }) => sentences.map((sentence) => tagsIn(sentence, SENTENCE_TAGS)),
  tagCommitments: ({ sentences }) => sentences.map((sentence) => tagsIn(sentence, COMMITMENT_TAGS)),
  tagComment: ({ sentences }) => tagsIn(sentences.join(' '), COMMENT_TAGS),
  asksViewer: ({ sentences }) => numberIn(sentences.join(' '), 'asks'),
  closes: (_request, { sentences }) => numberIn(sentences.join(' '), 'closes'),
  canRead: ({ sentences }) => !sentences.join(' ').includes('foreign'),
};
