import { type Discussion, haveSameSpeaker, turnsBefore } from '../discussion';
import { sourcesOf } from '../references';
import type { Turn } from '../turn';
import { isRepetition } from './dependence';
import { isPreamble } from './preamble';

function onlyRepeats({ text }: Turn): boolean {
  return isRepetition(text.sentences.map((sentence) => sentence.text).join(' '));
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
    if (!onlyRepeats(turn)) return undefined;
    return earlier.findLast((each) => each.opensThread && haveSameSpeaker(each, turn) && !onlyRepeats(each));
  }
  const isBeside = (each: Turn): boolean => (turn.topLevel ? each.topLevel : each.thread === turn.thread);
  return earlier.findLast((each) => isBeside(each) && saysSomething(each));
}
