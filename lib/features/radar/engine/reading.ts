// Picks sentences out of a comment by what the classifier says that they do.
import { type Classifier, type CommitmentTag, REQUEST_KINDS, type SentenceTag } from './classifier/types';
import type { Segment, Turn } from './turn';
import type { Expected } from './types';

const NEGLIGIBLE_DIFFERENCE = 0.1;
/** English marks promises and reports plainly, so below this the instant classifier's "no" is not checked. */
const MIN_INSTANT_COMMITMENT = 0.04;
/** Just above even odds, many sentences only look like a promise, such as what the code will do. */
const MIN_PROMISE_PROBABILITY = 0.6;

export type TaggedSegment = Segment & { tags: Record<SentenceTag, number> };

function taggedSegmentsOf({ segments, input }: Turn, classifier: Classifier): TaggedSegment[] {
  return classifier.tagSentences(input).flatMap((tags, at) => (segments[at] ? { ...segments[at], tags } : []));
}

export type CommitmentSegment = Segment & { tags: Record<CommitmentTag, number> };

/** The sentences of a comment that say this about their writer's own work, the plainest first. */
export function commitmentsTagged(
  { segments, input }: Turn,
  tag: CommitmentTag,
  classifier: Classifier,
): CommitmentSegment[] {
  const { instant } = classifier;
  if (instant?.canRead(input) && instant.tagCommitments(input).every((tags) => tags[tag] < MIN_INSTANT_COMMITMENT))
    return [];
  return classifier
    .tagCommitments(input)
    .flatMap((tags, at) => (segments[at]?.written && tags[tag] >= 0.5 ? { ...segments[at], tags } : []))
    .sort((a, b) => b.tags[tag] - a.tags[tag]);
}

/** The sentences in which a comment's writer promises something, the plainest first. */
export function promisingSentencesOf(turn: Turn, classifier: Classifier): CommitmentSegment[] {
  return commitmentsTagged(turn, 'promise', classifier).filter(
    ({ tags }) => tags.promise >= MIN_PROMISE_PROBABILITY && tags.promise > tags.report,
  );
}

export function sentencesTagged(turn: Turn, tag: SentenceTag, classifier: Classifier): TaggedSegment[] {
  return taggedSegmentsOf(turn, classifier).filter(({ tags, written }) => written && tags[tag] >= 0.5);
}

export function hasTag(turn: Turn, tag: SentenceTag, classifier: Classifier): boolean {
  return sentencesTagged(turn, tag, classifier).length > 0;
}

/** Whether a sentence is put to somebody else: it opens with their name, and does not name the viewer. */
export function isForAnother({ namings }: Segment): boolean {
  return namings.some(({ opens }) => opens) && !namings.some(({ role }) => role === 'viewer');
}

/** The sentences in which a request asks the viewer. If none plainly asks, those that come closest. */
export function askingSentencesOf(turn: Turn, classifier: Classifier): TaggedSegment[] {
  const written = taggedSegmentsOf(turn, classifier).filter((segment) => segment.written);
  const forViewer = written.filter((segment) => !isForAnother(segment));
  const sentences = forViewer.length ? forViewer : written;
  const enough = Math.min(0.5, Math.max(...sentences.map(({ tags }) => tags.asks)));
  return sentences.filter(({ tags }) => tags.asks >= enough);
}

/** What a request asks for, going by the first of the sentences that ask most plainly. A bare suggested edit asks for a change. */
export function requestKindOf(turn: Turn, classifier: Classifier): Expected {
  const asking = askingSentencesOf(turn, classifier);
  const plainest = Math.max(...asking.map(({ tags }) => tags.asks));
  const first = asking.find(({ tags }) => tags.asks >= plainest - NEGLIGIBLE_DIFFERENCE);
  // The author's report that something is done asks for nothing but another look.
  if (turn.byAuthor && plainest < 0.5 && hasTag(turn, 'done', classifier)) return 'review';
  if (!first || (turn.text.parts.includes('suggested edit') && first.tags.asks < 0.5)) return 'change';
  return REQUEST_KINDS.reduce((best, kind) => (first.tags[kind] > first.tags[best] ? kind : best));
}
