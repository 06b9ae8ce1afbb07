import { type Discussion, haveSameSpeaker, turnsBefore } from '../discussion';
import { sourcesOf } from '../references';
import type { Turn } from '../turn';
import { dependsOnContext, isRepetition } from './dependence';
import { isPreamble } from './preamble';

/** A shorter comment that leans on another, such as "Added a note on this", explains nothing. */
const MIN_TELLING_CHARS = 45;

function namesSubject({ text }: Turn): boolean {
  const words = text.sentences.map((sentence) => sentence.text).join(' ');
  return words.length >= MIN_TELLING_CHARS || !dependsOnContext(words);
}

function repeats({ text }: Turn): boolean {
  return isRepetition(text.sentences.find((sentence) => !isPreamble(sentence))?.text ?? '');
}

/**
 * The earlier comment that a reader may need in order to understand a turn: the one that it links, the one before it in
 * its thread or on the pull request, or for "Same here" the note that it repeats.
 */
export function antecedentOf(discussion: Discussion, turn: Turn): Turn | undefined {
  const saysSomething = ({ text }: Turn): boolean => !text.sentences.every(isPreamble);
  const linked = turn.text.links.length ? sourcesOf(turn, discussion).find(saysSomething) : undefined;
  if (linked) return linked;
  const earlier = turnsBefore(discussion, turn);
  if (turn.opensThread) {
    if (!repeats(turn)) return undefined;
    return earlier.findLast((each) => each.opensThread && haveSameSpeaker(each, turn) && !repeats(each));
  }
  const spoken = earlier.filter(saysSomething);
  if (!turn.topLevel) {
    const inThread = spoken.filter((each) => each.thread === turn.thread);
    return inThread.findLast(namesSubject) ?? inThread[0];
  }
  // An author's "Done" answers the review, whose words may all be in threads.
  return spoken.findLast((each) => each.topLevel || (turn.byAuthor && each.byViewer));
}
