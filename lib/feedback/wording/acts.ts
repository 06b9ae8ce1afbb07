import type { Expected } from '../../model/verdict';
import * as cue from './cues';
import type { ProseSentence } from './prose';

/** What a sentence does. An `Expected` asks; a `remark` is whatever no cue explains. */
export type Act =
  | Expected
  | 'optional'
  | 'rhetorical'
  | 'withdrawal'
  | 'no-action'
  | 'information'
  | 'pleasantry'
  | 'command'
  | 'remark';

export interface Sentence extends ProseSentence {
  act: Act;
  /** The writer says that they cannot go on without the response. */
  waits: boolean;
}

const ASKING = new Set<Act>(['answer', 'change', 'decision', 'review', 'acknowledgement']);

export function isAsking(sentence: Sentence): sentence is Sentence & { act: Expected } {
  return ASKING.has(sentence.act);
}

export function isQuestion(plain: string): boolean {
  if (/\?(?![\w=])/.test(withoutQuotedSpeech(plain))) return true;
  // Somebody who leaves off the stop may have left off a question mark too, so each clause gets a look.
  const clauses = /[.!:]\W*$/.test(plain) ? [plain] : plain.split(/, | but /);
  return clauses.some((clause) => cue.QUESTION_OPENING.test(clause));
}

function withoutQuotedSpeech(plain: string): string {
  return plain.replace(/["“][^"“”]*["”]/g, '');
}

function saysItWaits(plain: string): boolean {
  return cue.WAITS.test(plain) && !cue.DOES_NOT_WAIT.test(plain);
}

/** The first act that fits wins, so the order is the rule. */
function actOf(plain: string, waits: boolean): Act {
  if (cue.COMMAND.test(plain)) return 'command';
  if (cue.RHETORICAL.test(plain) && !cue.SECOND_PERSON.test(plain.replace(cue.RHETORICAL, ''))) return 'rhetorical';
  const question = isQuestion(plain);
  if (!question && !waits) {
    if (cue.NO_ACTION.test(plain) && !/\bplease\b|, (?:just )?(?:remove|drop|delete|use) /.test(plain))
      return 'no-action';
    if (
      cue.WITHDRAWAL.test(plain) &&
      !cue.OPTIONAL.test(plain) &&
      !/\b(?:but|please(?! (?:ignore|disregard|forget))|(?:can't|don't) see)\b/.test(plain)
    )
      return 'withdrawal';
    if (cue.INFORMATION.test(plain) && !/\bplease\b/.test(plain) && !cue.DEFECT.test(plain)) return 'information';
  }
  if (cue.ACKNOWLEDGEMENT.test(plain)) return 'acknowledgement';
  if (asksForReview(plain)) return 'review';
  if (cue.DECISION.test(plain)) return 'decision';
  if (question)
    return /\b(?:can|could|would|will) (?:you|we)\b|\bmind \w+ing/.test(plain) ? politeAsk(plain) : 'answer';
  if (waits || cue.INVITATION.test(plain) || cue.PING.test(plain)) return 'answer';
  if (cue.CHANGE.test(plain) || givesAnOrder(plain) || cue.DEFECT.test(plain)) return 'change';
  return cue.PLEASANTRY.test(plain) || !/[\p{L}\d]/u.test(plain.replace(/:[\w+-]+:/g, '')) ? 'pleasantry' : 'remark';
}

/** An imperative opens the sentence, or follows a reason or a kind word: "thanks, now add a test". */
function givesAnOrder(plain: string): boolean {
  return plain
    .split(/, (?=so |now |just |but |(?:remove|drop|delete) (?:it|this|them))|; /)
    .some((clause) => cue.IMPERATIVE.test(clause));
}

/** "I'll take another look" and "not ready for review" have the words, but ask for nothing. */
function asksForReview(plain: string): boolean {
  const cueAt = (cue.REVIEW_AGAIN.exec(plain) ?? cue.REVIEW.exec(plain))?.index;
  if (cueAt === undefined) return false;
  const clause = plain.slice(0, cueAt).split(/[,;]/).at(-1) ?? '';
  return !/\b(?:i'll|i will|will(?! you)|let me|i (?:took|had|have)|i've|happy to|not|isn't|when it|once it)\b|\bthank/.test(
    clause,
  );
}

/** "Could you explain…?" wants words; "could you rename…?" wants a change. */
function politeAsk(plain: string): Expected {
  return /\b(?:explain|clarify|confirm|elaborate|tell|say|check|remind|share|think|know|like|prefer)/.test(plain)
    ? 'answer'
    : 'change';
}

/** A sentence that does no more than mark something as optional. */
function isBareMarker({ plain }: ProseSentence): boolean {
  return cue.OPTIONAL.test(plain) && !/[:,] \S/.test(plain) && plain.replace(cue.OPTIONAL, '').split(' ').length <= 4;
}

/**
 * A marker such as "nit" or "feel free to ignore" covers its point: the sentences around it, up to a new point or
 * paragraph. A marker with a paragraph to itself covers the whole comment.
 */
function optionalSentences(sentences: ProseSentence[]): Set<ProseSentence> {
  const points: ProseSentence[][] = [];
  for (const sentence of sentences) {
    const point = points.at(-1);
    // "But feel free to ignore" softens what came before; it starts nothing.
    const isNewPoint =
      cue.NEW_POINT.test(sentence.plain) && !(/^but\b/.test(sentence.plain) && cue.OPTIONAL.test(sentence.plain));
    if (point?.[0]?.paragraph === sentence.paragraph && !isNewPoint) point.push(sentence);
    else points.push([sentence]);
  }
  const marked = points.filter((point) => point.some(({ plain }) => cue.OPTIONAL.test(plain)));
  return new Set(marked.some((point) => point.every(isBareMarker)) ? sentences : marked.flat());
}

/** A question that marvels, and is followed or led by praise, expects no answer. */
function onlyMarvels(sentence: Sentence, all: Sentence[]): boolean {
  if (all.length > 3) return false;
  const isAboutTheFix =
    /^(?:how|why|where|who|(?:is|are)n't)\b(?!.*‹code›)/.test(sentence.plain) &&
    all.slice(all.indexOf(sentence) + 1).some(({ plain }) => cue.PRAISES_THE_FIX.test(plain));
  const marvels = (isAboutTheFix || cue.MARVELLING.test(sentence.plain)) && !cue.SECOND_PERSON.test(sentence.plain);
  return marvels && all.some(({ act, plain }) => act === 'pleasantry' || (act === 'remark' && plain.endsWith('!')));
}

export function readActs(prose: ProseSentence[]): Sentence[] {
  const optional = optionalSentences(prose);
  const sentences = prose.map((sentence): Sentence => {
    const waits = saysItWaits(sentence.plain);
    const act = actOf(sentence.plain, waits);
    const isFirm =
      waits ||
      (act === 'answer' && /^(?:please )?tell /.test(sentence.plain)) ||
      act === 'review' ||
      act === 'no-action' ||
      act === 'withdrawal';
    return { ...sentence, waits, act: optional.has(sentence) && !isFirm ? 'optional' : act };
  });
  return sentences.map((sentence) =>
    sentence.act === 'answer' && onlyMarvels(sentence, sentences) ? { ...sentence, act: 'rhetorical' } : sentence,
  );
}
