import type { Ask } from './asks';
import type { Discussion, Turn } from './discussion';
import { atOneSitting } from './sittings';
import { ADDITION, POINTER, POINTER_FILLER } from './wording/cues';
import { sharedWords, topicOf } from './wording/topic';

/** The asks of a summary or top-level comment that its writer's own threads do not already carry. */
export function asksBeyondThreads({ turns }: Discussion, turn: Turn, asks: Ask[]): Ask[] {
  if (!turn.topLevel) return asks;
  // A thread from an earlier round that has been answered carries nothing: saying it again is a new request.
  const isUnanswered = ({ thread }: Turn): boolean =>
    !thread?.resolved && thread?.comments.at(-1)?.author?.id === turn.speaker.id;
  const theirs = turns.filter(
    (each) =>
      !each.topLevel &&
      each.speaker.id === turn.speaker.id &&
      (atOneSitting(each.comment, turn.comment) || isUnanswered(each)),
  );
  if (!theirs.length) return asks;
  const isSummary = turn.verdict !== null || theirs.some(({ comment }) => atOneSitting(comment, turn.comment));
  const pointsAtThreads = turn.sentences.some(({ plain }) => POINTER.test(plain));

  return asks.filter(({ sentence }) => {
    if (!sentence || sentence.waits) return true;
    const topic = topicOf([sentence]);
    if (topic.size > 0 && theirs.some((other) => sharedWords(topic, other.topic) > topic.size * 0.7)) return false;
    if (!isSummary) return true;
    const addsMore = ADDITION.test(sentence.plain);
    if (POINTER.test(sentence.plain)) return addsMore;
    // Beside a pointer, "needs some work" and "please take a look" are its wrapping.
    return !(pointsAtThreads && !addsMore && (sentence.act === 'remark' || POINTER_FILLER.test(sentence.plain)));
  });
}
