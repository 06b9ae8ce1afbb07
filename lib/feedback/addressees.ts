import type { Actor } from '../model/conversation';
import type { Turn } from './discussion';
import { isAsking, type Sentence } from './wording/acts';
import { AFTER_PASSING_MENTION, BEFORE_PASSING_MENTION, INVITATION, WAITS } from './wording/cues';

export interface Addressee {
  /** In lower case. It need not belong to anybody in the discussion. */
  handle: string;
  by: 'mention' | 'named';
}

const MENTION = /(?<![\w@./-])@([a-z\d][\w-]*(?:\/[\w-]+)?)/g;
/** Names that are also everyday words, and so address nobody without an `@`. */
const EVERYDAY = new Set(
  'me you we it so no yes ok also well sure thanks hi hey all nit note done will may'.split(' '),
);

/** Who a sentence speaks to, leaving out those it only credits or copies. */
function spokenTo(plain: string, people: Actor[]): Addressee[] {
  const mentioned = mentionsIn(plain).map((handle): Addressee => ({ handle, by: 'mention' }));
  const named = people
    .filter((person) => namesOf(person, people).some((name) => callsByName(plain, name)))
    .map(({ handle }): Addressee => ({ handle: handle.toLowerCase(), by: 'named' }));
  return [...mentioned, ...named];
}

function mentionsIn(plain: string): string[] {
  const needed = INVITATION.exec(plain)?.[0] ?? WAITS.exec(plain)?.[0] ?? '';
  return [...plain.matchAll(MENTION)].flatMap(({ 0: whole, 1: handle = '', index }) => {
    const [before, after] = [plain.slice(0, index), plain.slice(index + whole.length)];
    // "@sam is away" is about Sam; "@sam is this right?" is to Sam.
    const opensQuestion = /^(?:@[\w/-]+ )*$/.test(before) && /^ (?:is|was|has|had|did) .*\?/.test(after);
    const inPassing = BEFORE_PASSING_MENTION.test(before) || (AFTER_PASSING_MENTION.test(after) && !opensQuestion);
    return !inPassing || needed.includes(whole) ? [handle] : [];
  });
}

/** A person's handle, full name and first name, except any that somebody else here shares. */
function namesOf(person: Actor, people: Actor[]): string[] {
  const all = ({ handle, name }: Actor): string[] =>
    [handle, name ?? '', name?.split(' ')[0] ?? ''].map((each) => each.toLowerCase());
  const taken = new Set(people.filter(({ id }) => id !== person.id).flatMap(all));
  return all(person).filter((name) => name.length > 1 && !taken.has(name) && !EVERYDAY.has(name));
}

/** "Sam, could you…", "…, Sam?", or wording that would ask for Sam's input if the name were a mention. */
function callsByName(plain: string, name: string): boolean {
  const at = plain.indexOf(name);
  if (at < 0) return false;
  const [before, after] = [plain.slice(0, at), plain.slice(at + name.length)];
  if (/[\p{L}\d@-]$/u.test(before) || /^[\p{L}\d-]/u.test(after)) return false;
  if (/^(?:(?:hi|hey|hello|also|and|so),? )?$/.test(before))
    return /^(?:[,:]| [-–—] | (?:can|could|would|do) you)/.test(after);
  if (before.endsWith(', ') && /^\W*$/.test(after)) return true;
  const asMention = `${before}@name${after}`;
  return [INVITATION, WAITS].some((cue) => cue.exec(asMention)?.[0].includes('@name'));
}

/**
 * Who each sentence of a turn is explicitly put to: those it speaks to itself, else the last ones spoken to in its
 * paragraph or at the head of the comment, else those in a bare mention after it. Null stands for a suggested edit.
 */
export function addresseesIn({ sentences }: Turn, people: Actor[]): Map<Sentence | null, Addressee[]> {
  const addressees = new Map<Sentence | null, Addressee[]>();
  let atHead: Addressee[] = [];
  let carried: Addressee[] = [];
  sentences.forEach((sentence, index) => {
    if (sentence.paragraph !== sentences[index - 1]?.paragraph) carried = atHead;
    const own = spokenTo(sentence.plain, people);
    const opensWithThem = /^(?:(?:hi|hey|hello|ping),? )?@/.test(sentence.plain);
    if (own.length && (opensWithThem || isAsking(sentence))) carried = own;
    if (index === 0 && opensWithThem) atHead = own;
    const next = sentences[index + 1]?.plain ?? '';
    const trailing = /^(?:@[\w/-]+[\s,.]*)+$/.test(next) ? spokenTo(next, people) : [];
    addressees.set(sentence, [own, carried, trailing].find((found) => found.length) ?? []);
  });
  return addressees.set(null, atHead);
}

/** Whether a turn speaks to, or thanks, the person anywhere. A copy ("cc") does not count. */
export function speaksTo(turn: Turn, person: Actor, people: Actor[]): boolean {
  const handle = person.handle.toLowerCase();
  return turn.sentences.some(({ plain }) =>
    spokenTo(plain.replace(/\bthank(?:s| you),? /g, ''), people).some((addressee) => addressee.handle === handle),
  );
}
