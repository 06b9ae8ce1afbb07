import type { Viewer } from '../../model/verdict';
import { addresseesIn, mentionIn } from '../addressees';
import type { Ask } from '../asks';
import { approves, type Discussion, isQuoteOf, refersTo, type Turn, turnsBefore } from '../discussion';
import { benchOf, seatOf } from '../seats';
import { isRequested, isViewer } from '../standing';
import { isAsking, isQuestion } from '../wording/acts';
import { cuesIn } from '../wording/cue-names';
import { SECOND_PERSON } from '../wording/cues';
import { mentionOf } from '../wording/prose';
import { sharedWords } from '../wording/topic';
import { factsOf, type Signs, stepOf, wordingOf, wordsOf } from './signs';

/** The words on either side of the viewer's mention, which tell "@sam, why?" from "as @sam said". */
function aroundMention(plain: string, viewer: Viewer): string[] | null {
  const mention = mentionIn(plain, viewer);
  if (!mention) return null;
  const isWord = (word: string): boolean => word !== '@';
  const before = wordsOf(plain.slice(0, mention.index)).findLast(isWord) ?? '^';
  const after = wordsOf(plain.slice(mention.index + mention[0].length)).find(isWord) ?? '$';
  return [`~${before} @`, `~@ ${after}`];
}

/** The signs of whether one part of a comment is for the viewer. */
export function aimingSigns(discussion: Discussion, turn: Turn, ask: Ask, viewer: Viewer, byRule: boolean): Signs {
  const { pull } = discussion;
  const { sentence } = ask;
  const whose = (other: Turn | undefined): string | undefined =>
    other && (isViewer(other.speaker, viewer) ? 'viewer' : other.speaker.id === pull.author?.id ? 'author' : 'other');
  const earlier = turnsBefore(discussion, turn).filter(({ speaker }) => speaker.id !== turn.speaker.id);
  // Forges differ in how many past votes they keep.
  const others = earlier.filter(({ comment }) => comment.body.trim());
  const nearby = others.filter((each) =>
    turn.topLevel ? each.topLevel && each.sentences.length > 0 : each.thread === turn.thread,
  );
  const mine = others.filter((each) => whose(each) === 'viewer');
  const myLast = nearby.findLast((each) => mine.includes(each));
  const myVerdict = earlier.findLast((each) => whose(each) === 'viewer' && (each.verdict || approves(each)));

  const plain = sentence?.plain ?? '';
  const named = addresseesIn(turn).get(sentence) ?? [];
  const namesViewer = named.some(({ mention }) => viewer.some((self) => mentionOf(self) === mention));
  const to = namesViewer ? 'viewer' : named.length ? 'other' : 'nobody';
  const under = sentence?.under;
  const quoted = under ? whose(others.findLast((other) => isQuoteOf(under, other))) : undefined;
  const previous = whose(nearby.at(-1)) ?? 'nobody';
  const here = aroundMention(plain, viewer);
  const anywhere = turn.sentences.map((each) => aroundMention(each.plain, viewer)).find(Boolean);
  const requested = isRequested(pull, viewer);

  const kind = factsOf({ expected: ask.expected, question: isQuestion(plain), saysYou: SECOND_PERSON.test(plain) });
  const facts = [
    ...kind,
    ...factsOf({
      always: true,
      byRule,
      to,
      quoted: under && (quoted ?? 'unknown'),
      mentioned: here ? 'here' : anywhere && 'elsewhere',
      mentionsAnother: !anywhere && turn.sentences.some((each) => each.plain.includes('@')),
      previous,
      lastToSpeak: whose(others.at(-1)),
      opener: !turn.topLevel && whose(nearby[0]),
      refersTo: whose(others.findLast((other) => refersTo(turn, other))),
      requested,
      spoke: myLast ? 'here' : mine.length ? 'elsewhere' : 'never',
      asked: myLast?.sentences.some(isAsking),
      verdict: myVerdict && (approves(myVerdict) ? 'approved' : myVerdict.verdict?.outcome),
      voices: stepOf(new Set(nearby.map(({ speaker }) => speaker.id)).size, [1, 2, 3]),
      noThirdPerson: others.every((each) => whose(each) !== 'other'),
      picksUp: myLast && stepOf(sharedWords(turn.topic, myLast.topic), [1, 2, 4]),
    }),
  ];
  const seat = seatOf(discussion, turn);
  if (ask.reportsBack) return { report: facts, [`report ${seat}`]: facts, [`report requested=${requested}`]: facts };

  const role = isViewer(pull.author, viewer) ? 'own' : 'not-own';
  const tie = to !== 'nobody' ? `to=${to}` : quoted ? `quoted=${quoted}` : `previous=${previous}`;
  const wordingTells = here || (to === 'nobody' && role === 'not-own');
  return {
    [role]: facts,
    [`${role} ${benchOf(seat)}`]: facts,
    [`${role} ${seat}`]: [tie, ...kind],
    [`${role} ${tie}`]: facts,
    [`${role} wording to=${to}`]: sentence ? [...cuesIn(sentence), ...(wordingTells ? wordingOf(sentence) : [])] : [],
    [here ? 'mention here' : 'mention elsewhere']: here ?? anywhere ?? [],
  };
}
