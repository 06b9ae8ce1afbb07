// Turns a labelled conversation into the questions that the engine would put to a classifier, with their right answers.
// training/classifiers/data.py reads this format.

import { type Candidate, candidateOf, type Response, responsesTo } from '@/lib/features/radar/engine/candidates';
import {
  COMMENT_TAGS,
  type Facts,
  REQUEST_KINDS,
  SENTENCE_TAGS,
  type TextInput,
} from '@/lib/features/radar/engine/classifier/types';
import { ngramsOf, wordsOf } from '@/lib/features/radar/engine/classifier/words';
import { readDiscussion } from '@/lib/features/radar/engine/discussion';
import { requestFactsOf, responseFactsOf } from '@/lib/features/radar/engine/facts';
import { standingReview } from '@/lib/features/radar/engine/reviews';
import type { Turn } from '@/lib/features/radar/engine/turn';
import { commentId } from '@/lib/integrations/forges/github/urls';
import { actorNamed, toPullRequest } from '@/tools/cases/cases';
import type { Labelled, Mark, TaggedText } from '@/tools/cases/labels';

/** 1 for yes, 0 for no, a half where careful readers would differ, and null where the labels do not say. */
type Label = number | null;

/** Few comments are stalls or automatic, so one that nobody has tagged is taken, with little weight, to be neither. */
const PROBABLY_NOT = 0.02;

export interface TextRecord extends TextInput {
  ngrams: string[][];
  /** For each sentence, a label for each of `SENTENCE_TAGS`. */
  sentenceTags: Label[][];
  /** For each of `SENTENCE_TAGS`, whether any sentence has it. */
  anySentenceTags: Label[];
  commentTags: Label[];
}

export interface CandidateRecord {
  /** Texts are named by their index in the conversation's `texts`. */
  text: number;
  previous: number | null;
  facts: Facts;
  asks: number;
  /** The index, in the conversation's `awaits`, of the candidate's thread, or of the candidate if it has none. */
  item: number;
  responses: { text: number; kind: Response['kind']; facts: Facts | null; closes: Label }[];
}

export interface ConversationRecord {
  texts: TextRecord[];
  candidates: CandidateRecord[];
  awaits: number[];
}

function labelOf(mark: Mark | undefined): number {
  return !mark ? 0 : mark.sure ? 1 : 0.5;
}

export function recordOf(labelled: Labelled): ConversationRecord {
  const pull = toPullRequest(labelled.case);
  const numbers = new Map(labelled.case.comments.map(({ kind, id }, index) => [commentId(kind, id), index + 1]));
  const numberOf = ({ id }: { id: string }): number => numbers.get(id) ?? 0;
  const record: ConversationRecord = { texts: [], candidates: [], awaits: [] };
  const textIndexes = new Map<string, number>();

  function textIndexOf(turn: Turn): number {
    const key = `${turn.comment.id} ${JSON.stringify(turn.input)}`;
    if (!textIndexes.has(key)) {
      const objects = (viewer: string): boolean =>
        standingReview(pull, [actorNamed(viewer)])?.outcome === 'changes-requested';
      textIndexes.set(key, record.texts.push(textRecordOf(turn, numberOf(turn.comment), labelled, objects)) - 1);
    }
    return textIndexes.get(key) ?? 0;
  }

  for (const viewer of labelled.case.viewers) {
    const discussion = readDiscussion(pull, [actorNamed(viewer)], []);
    const items = new Map<object, number>();
    for (const candidate of discussion.turns.flatMap((turn): Candidate | [] => candidateOf(discussion, turn) ?? [])) {
      const { turn, previous } = candidate;
      const mark = labelled.marks.find((each) => each.viewer === viewer && each.comment === numberOf(turn.comment));
      const item = items.get(turn.thread ?? turn) ?? record.awaits.push(0) - 1;
      items.set(turn.thread ?? turn, item);
      if (!mark?.closedBy) record.awaits[item] = Math.max(record.awaits[item] ?? 0, labelOf(mark));

      function closes({ comment, vote }: Turn): Label {
        if (!mark?.sure) return null;
        if ([comment, vote].some((each) => each && numberOf(each) === mark.closedBy)) return 1;
        return numberOf(comment) < (mark.closedBy ?? Number.POSITIVE_INFINITY) ? 0 : null;
      }
      record.candidates.push({
        text: textIndexOf(turn),
        previous: previous ? textIndexOf(previous) : null,
        facts: requestFactsOf(discussion, candidate),
        asks: labelOf(mark),
        item,
        responses: responsesTo(discussion, candidate).map((response) => ({
          text: textIndexOf(response.turn),
          kind: response.kind,
          facts: response.kind === 'unknown' ? responseFactsOf(discussion, candidate, response) : null,
          closes: closes(response.turn),
        })),
      });
    }
  }
  return record;
}

/** A text without what Markdown and spacing add to it, for finding a tagged passage among a comment's sentences. */
function bare(text: string): string {
  return text.replace(/[\s`*_>|~[\]-]|\(https?:\S+\)/g, '');
}

export function tagsOfSentence(written: string, passages: TaggedText[]): string[] {
  const overlaps = (text: string): boolean => bare(text).includes(bare(written)) || bare(written).includes(bare(text));
  return passages.flatMap((passage) => (bare(written) && overlaps(passage.text) ? passage.tags : []));
}

function textRecordOf(
  turn: Turn,
  number: number,
  labelled: Labelled,
  objects: (viewer: string) => boolean,
): TextRecord {
  const marks = labelled.marks.filter(({ comment }) => comment === number);
  const passages = labelled.tagged.filter(({ comment }) => comment === number);
  const isTagged = labelled.tagged.length > 0;
  const isKind = (tag: string): boolean => REQUEST_KINDS.some((kind) => kind === tag);
  // The author's question to the room has no mark if no reviewer is requested, though it does ask.
  const mayAskNobody = !marks.length && turn.byAuthor && turn.input.sentences.some((text) => text.includes('?'));

  const sentenceTags = turn.segments.map(({ written }) => {
    const tags = tagsOfSentence(written, passages);
    const asks = tags.some(isKind);
    return SENTENCE_TAGS.map((tag): Label => {
      if (!isTagged || !written || (isKind(tag) && !asks)) return null;
      return tag !== 'asks' ? Number(tags.includes(tag)) : mayAskNobody ? null : Number(asks);
    });
  });
  // A reviewer whose objection stands can be blocking without anybody saying so.
  const blocking = marks.filter((mark) => mark.blocking);
  const anySentence: Record<string, Label> = {
    asks: mayAskNobody ? null : Math.max(0, ...marks.map(labelOf)),
    blocked: blocking.some(({ viewer }) => objects(viewer)) ? null : Math.max(0, ...blocking.map(labelOf)),
  };
  return {
    ...turn.input,
    ngrams: turn.input.sentences.map((sentence) => ngramsOf(wordsOf(sentence))),
    sentenceTags,
    anySentenceTags: SENTENCE_TAGS.map((tag) => anySentence[tag] ?? null),
    commentTags: COMMENT_TAGS.map((tag) =>
      isTagged ? Number(passages.some(({ tags }) => tags.includes(tag))) : marks.length ? 0 : PROBABLY_NOT,
    ),
  };
}
