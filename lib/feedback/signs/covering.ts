import type { Ask } from '../asks';
import type { Discussion, Turn } from '../discussion';
import { seatOf } from '../seats';
import { atOneSitting } from '../sittings';
import { threadsBeside } from '../summaries';
import { cuesIn, cuesInAny } from '../wording/cue-names';
import { sharedWords, topicOf } from '../wording/topic';
import { factsOf, type Signs, stepOf, wordingOf } from './signs';

/** The signs of whether a sentence outside the threads only repeats, or points at, its writer's own threads. */
export function coveringSigns(discussion: Discussion, turn: Turn, { sentence }: Ask, byRule: boolean): Signs {
  const threads = threadsBeside(discussion, turn);
  const topic = topicOf(sentence ? [sentence] : []);
  const shared = Math.max(...threads.map((each) => sharedWords(topic, each.topic)));
  const facts = factsOf({
    always: true,
    byRule,
    seat: seatOf(discussion, turn),
    act: sentence?.act,
    atOneSitting: threads.some(({ comment }) => atOneSitting(comment, turn.comment)),
    atOnce: threads.some(({ comment }) => comment.sentAt === turn.comment.sentAt),
    shared: stepOf(shared, [1, 2, 4]),
    share: stepOf(shared / (topic.size || 1), [0.25, 0.5, 0.75]),
    subjects: stepOf(topic.size, [1, 3, 6]),
    sentences: stepOf(turn.sentences.length, [1, 2, 4]),
  });
  return {
    anywhere: sentence ? [...facts, ...cuesIn(sentence), ...wordingOf(sentence)] : facts,
    comment: cuesInAny(turn.sentences),
  };
}
