// Turns labelled conversations into the sentences on which the commitment heads are fitted.
// training/classifiers/commitments.py reads this format.

import { COMMITMENT_TAGS, type CommitmentTag, type TextInput } from '@/lib/features/radar/engine/classifier/types';
import { ngramsByWord, ngramsOf, wordsOf } from '@/lib/features/radar/engine/classifier/words';
import { readDiscussion } from '@/lib/features/radar/engine/discussion';
import type { Turn } from '@/lib/features/radar/engine/turn';
import { commentId } from '@/lib/integrations/forges/github/urls';
import { type Case, toPullRequest } from '@/tools/cases/cases';
import { type Labelled, readLines, type TaggedText } from '@/tools/cases/labels';
import { tagsOfSentence } from './inputs';

/** A tag is absent where the labels do not say, or where careful readers would differ. */
type Labels = Partial<Record<CommitmentTag, boolean>>;

interface TextWithNgrams extends TextInput {
  ngrams: string[][];
  ngramsByWord: string[][][];
}

export interface CommitmentRecord extends TextWithNgrams {
  /** For each sentence, 1, 0 or null for each of `COMMITMENT_TAGS`. */
  tags: (number | null)[][];
  /** False for the many comments that are only assumed to commit to nothing, of which a sample is enough. */
  isMarked: boolean;
}

const LABELS_BY_MARK: Record<string, Labels> = {
  promise: { promise: true, promisedReview: false },
  review: { promise: true, promisedReview: true },
  'promise?': { promise: undefined },
  none: {},
  report: { report: true },
  'report?': { report: undefined },
};

/** The comments that have words, by their numbers in the case. */
function turnsOf(each: Case): Map<number, Turn> {
  const ids = each.comments.map(({ kind, id }) => commentId(kind, id));
  const { turns } = readDiscussion(toPullRequest(each), [], []);
  return new Map(turns.flatMap((turn) => (turn.segments.length ? [[ids.indexOf(turn.comment.id) + 1, turn]] : [])));
}

export function textWithNgrams({ position, sentences }: TextInput): TextWithNgrams {
  const words = sentences.map(wordsOf);
  return { position, sentences, ngrams: words.map(ngramsOf), ngramsByWord: words.map(ngramsByWord) };
}

function recordOf({ input }: Turn, labels: Labels[], isMarked: boolean): CommitmentRecord {
  return {
    ...textWithNgrams(input),
    tags: labels.map((each) => COMMITMENT_TAGS.map((tag) => (each[tag] === undefined ? null : Number(each[tag])))),
    isMarked,
  };
}

export function commitmentsInExample(example: Labelled): CommitmentRecord[] {
  const hasTag = ({ tags }: TaggedText, ...wanted: string[]): boolean => tags.some((tag) => wanted.includes(tag));
  const hasReport = example.tagged.some((passage) => hasTag(passage, 'report'));
  const hasPromise = example.tagged.some((passage) => hasTag(passage, 'promise'));
  return Array.from(turnsOf(example.case), ([number, turn]) => {
    const passages = example.tagged.filter(({ comment }) => comment === number);
    const labels = turn.segments.map(({ written }): Labels => {
      const tags = tagsOfSentence(written, passages);
      // Most examples tag only `done`, which is for addressed feedback, so an untagged sentence may still be a report.
      const report = tags.length || hasReport ? tags.includes('done') || tags.includes('report') : undefined;
      const promise = tags.includes('promise');
      const promisedReview = tags.includes('promisedReview') || (promise && turn.byAuthor ? false : undefined);
      return { promise, promisedReview, report };
    });
    return recordOf(turn, labels, hasPromise || passages.some((passage) => hasTag(passage, 'done', 'report', 'stall')));
  });
}

/** training/README.md has the format of the file. */
export async function readRealCommitments(file: string, cases: Case[]): Promise<CommitmentRecord[]> {
  const byId = new Map(cases.map((each) => [String(each.id), each]));
  return (await readLines(file)).flatMap(({ line, place }) => {
    if (!line) return [];
    const [id = '', ...written] = line.split(/\s+/);
    const found = byId.get(id);
    if (!found) throw new Error(`${place}: there is no case ${id} in the test data.`);
    const turns = turnsOf(found);
    const marks = written.map((mark) => {
      const [, comment, sentence, name = 'none'] = /^(\d+)(?:\.(\d+):(\S+))?$/.exec(mark) ?? [];
      const labels = LABELS_BY_MARK[name];
      if (!labels || !turns.get(Number(comment))?.segments[Number(sentence ?? 1) - 1])
        throw new Error(`${place}: "${mark}" marks no sentence of that case. See training/README.md.`);
      return { comment: Number(comment), sentence: sentence ? Number(sentence) : null, labels };
    });
    return Array.from(turns, ([number, turn]) => {
      const own = marks.filter(({ comment }) => comment === number);
      const unmarked = { promise: false, report: own.some(({ sentence }) => !sentence) ? false : undefined };
      const labels = turn.segments.map(
        (_segment, at): Labels =>
          Object.assign({ ...unmarked }, ...own.flatMap((mark) => (mark.sentence === at + 1 ? mark.labels : []))),
      );
      return recordOf(turn, labels, own.length > 0);
    });
  });
}
