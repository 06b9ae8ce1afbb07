import type { Actor } from '../model/conversation';
import { DECISION, INVITATION, WAITS } from './wording/cues';
import { mentionOf, type ProseSentence } from './wording/prose';

/** Names that are also everyday words, and so address nobody without an `@`. */
const EVERYDAY = new Set(
  'me you we it so no yes ok also well sure thanks hi hey all nit note done will may'.split(' '),
);

/** Gives a step that turns a name used as direct address into a mention, so that every cue knows it as one. */
export function namesAsMentions(people: Actor[]): (sentence: ProseSentence) => ProseSentence {
  const owners = new Map<string, Set<string>>();
  for (const person of people) {
    for (const each of [person.name, person.name?.split(' ')[0], person.handle]) {
      const lower = each?.toLowerCase() ?? '';
      owners.set(lower, (owners.get(lower) ?? new Set()).add(mentionOf(person)));
    }
  }
  // A name that two people here share calls neither.
  const names = [...owners].filter(([name, owned]) => name.length > 1 && owned.size === 1 && !EVERYDAY.has(name));
  return (sentence) => {
    const named: string[] = [];
    let { plain } = sentence;
    for (const [name, [mention = '']] of names) {
      const rewritten = asMention(plain, name, `@${mention}`);
      if (rewritten !== plain) named.push(mention);
      plain = rewritten;
    }
    return { ...sentence, plain, named };
  };
}

/** "Sam, could you…", "…, Sam?", or wording that asks for Sam's input. A name in passing is left as it is. */
function asMention(plain: string, name: string, mention: string): string {
  const at = plain.indexOf(name);
  if (at < 0) return plain;
  const [before, after] = [plain.slice(0, at), plain.slice(at + name.length)];
  if (/[\p{L}\d@/-]$/u.test(before) || /^[\p{L}\d-]/u.test(after)) return plain;

  const rewritten = before + mention + after;
  const opens =
    /^(?:(?:hi|hey|hello|also|and|so),? )?$/.test(before) &&
    /^(?:[,:]| [-–—] | (?:can|could|would|do) you)/.test(after);
  const ends = before.endsWith(', ') && /^\W*$/.test(after);
  const isNeeded = [INVITATION, DECISION, WAITS].some((cue) => cue.exec(rewritten)?.[0].includes(mention));
  return opens || ends || isNeeded ? rewritten : plain;
}
