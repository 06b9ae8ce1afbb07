import type { Ask } from './asks';
import type { Discussion, Turn } from './discussion';
import { ADDITION, POINTER, POINTER_FILLER } from './wording/cues';
import { sharedWords, topicOf } from './wording/topic';

/** The asks of a summary or top-level comment that its writer's own threads do not already carry. */
export function asksBeyondThreads({ turns }: Discussion, turn: Turn, asks: Ask[]): Ask[] {
  if (turn.thread) return asks;
  const theirs = turns.filter(({ thread, speaker }) => thread && speaker.id === turn.speaker.id);
  if (!theirs.length) return asks;
  const pointsAtThreads = turn.review !== null && turn.sentences.some(({ plain }) => POINTER.test(plain));

  return asks.filter(({ sentence }) => {
    if (!sentence || sentence.waits) return true;
    const topic = topicOf([sentence]);
    if (topic.size > 0 && theirs.some((other) => sharedWords(topic, other.topic) > topic.size * 0.7)) return false;
    if (!turn.review) return true;
    const addsMore = ADDITION.test(sentence.plain);
    if (POINTER.test(sentence.plain)) return addsMore;
    // Beside a pointer, "needs some work" and "please take a look" are its wrapping.
    return !(pointsAtThreads && !addsMore && (sentence.act === 'remark' || POINTER_FILLER.test(sentence.plain)));
  });
}
