// Turns the people whom a sentence names into roles, so that a classifier can tell the viewer from everybody else.
import type { Actor } from '@/lib/core/types/conversation';
import type { Viewer } from '../types';

/** A handle, which on some forges can have dots, or a team's path. */
export const MENTION = /@(?<![\w@./-]@)([a-z\d][\w-]*(?:[./][\w-]+)*)/gi;

/** Each role is written as a first name, because a pretrained encoder knows names in every language. */
const ROLE_NAMES = { viewer: 'Sam', author: 'Alex', other: 'Kim' };
export type Role = keyof typeof ROLE_NAMES;

/** Somebody whom a sentence names. */
export interface Naming {
  role: Role;
  /** Undefined for somebody who takes no part in the pull request. */
  personId: string | undefined;
  /** What follows the `@`, for somebody who takes no part. It is absent if the mention may well be code. */
  stranger?: string;
  by: 'mention' | 'named';
  /** Nothing but other names comes before the name in its sentence. */
  opens: boolean;
}

export interface WithRoles {
  text: string;
  namings: Naming[];
}

/** Compiler directives, annotations and at-rules, which people type without backticks. */
const CODE_WORD =
  /^(?:ts-\w[\w-]*|override|deprecated|param|returns?|throws|test|nullable|inject(?:able)?|component|transactional|autowired|property|\w+method|dataclass|media|import|apply|keyframes|latest|v?\d[\d.]*)$/i;
/** Only the sentence can tell `@MainActor` or `@pytest.fixture` from a stranger's handle, so the classifier decides. */
const MAY_BE_CODE = /^[^/]*(?:[._]|[a-z][A-Z])|^[A-Z][a-z]/;
export const UNCERTAIN_MENTION = '@X';
const EVERYBODY = /^(?:all|everyone|here|channel)$/i;
/** Names that also open ordinary sentences ("Will fix", "Le test échoue"), and so name somebody only before a comma. */
export const EVERYDAY_NAME =
  /^(?:will|mark|may|max|bill|grant|rob|pat|an|do|so|he|in|can|ben|ali|de|die|el|la|le|ma|su|tu|author|test|dev|admin)$/;
/** Handles and nicknames that are ordinary words even before a comma. */
export const NEVER_A_NAME =
  /^(?:me|you|we|it|so|no|ok|yes|not|also|well|hi|hey|all|note|nit|done|but|and|now|here|review|thanks|please|ack|lgtm)$/;
/** Scripts that put no space between words, and Korean, which joins honorifics and particles to a name. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}`;
const WORD_CHARACTER = new RegExp(String.raw`(?![${UNSPACED}])[\p{L}\d_@/-]`, 'u');

/** Lower case that keeps the text's length, which the Turkish İ otherwise would not. */
export function foldCase(text: string): string {
  return text.replaceAll('İ', 'i').toLowerCase();
}

interface Cast {
  viewer: Viewer;
  owners: Actor[];
  /** Everybody else who takes part. */
  others: Actor[];
  /** The first part of the repository's name, which the paths of its teams share. */
  organisation: string;
}

/** Returns a function that rewrites a sentence for this viewer of this pull request. */
export function rolesIn({ viewer, owners, others, organisation }: Cast): (plain: string) => WithRoles {
  type Person = Pick<Naming, 'role' | 'personId'>;
  const byMention = new Map<string, Person>();
  const byName = new Map<string, Person | null>();
  const cast: [Role, Viewer][] = [
    ['viewer', viewer],
    ['author', owners],
    ['other', others],
  ];
  for (const [role, actors] of cast) {
    for (const { id, mention, handle, name, nicknames = [], kind } of actors) {
      if (byMention.has(foldCase(mention))) continue;
      const person = { role, personId: id };
      byMention.set(foldCase(mention), person);
      for (const each of kind === 'team' ? [] : [name, name?.split(' ')[0], handle, ...nicknames]) {
        const folded = foldCase(each ?? '');
        if (folded.length < 2 || NEVER_A_NAME.test(folded)) continue;
        // A name that two people here share names neither. The viewer's accounts are one person.
        const known = byName.get(folded);
        const isSamePerson = known?.personId === id || (known?.role === 'viewer' && role === 'viewer');
        byName.set(folded, known === undefined || isSamePerson ? person : null);
      }
    }
  }
  const names = [...byName].sort(([a], [b]) => b.length - a.length);

  function mentionsIn(plain: string): Replacement[] {
    return Array.from(plain.matchAll(MENTION), ({ 0: whole, 1: handle = '', index: start }): Replacement => {
      const end = start + whole.length;
      const known = byMention.get(foldCase(handle));
      const isPackage = handle.includes('/') && !foldCase(handle).startsWith(`${foldCase(organisation)}/`);
      if (!known && EVERYBODY.test(handle)) return { start, end, word: 'everybody' };
      if (!known && (isPackage || CODE_WORD.test(handle) || plain[end] === '(')) return { start, end, word: 'X' };
      const person = known ?? { role: 'other', personId: undefined };
      const word = !known && MAY_BE_CODE.test(handle) ? UNCERTAIN_MENTION : `@${ROLE_NAMES[person.role]}`;
      const isStranger = !known && (word !== UNCERTAIN_MENTION || !/\p{L}/u.test(plain.slice(0, start)));
      return { start, end, word, naming: { ...person, ...(isStranger && { stranger: handle }), by: 'mention' } };
    });
  }

  function namesIn(plain: string): Replacement[] {
    const folded = foldCase(plain);
    const found: Replacement[] = [];
    for (const [name, person] of names) {
      for (let start = folded.indexOf(name); start >= 0; start = folded.indexOf(name, start + 1)) {
        const end = start + name.length;
        if (!person || !isUsedAsName(plain, start, end)) continue;
        found.push({ start, end, word: ROLE_NAMES[person.role], naming: { ...person, by: 'named' } });
      }
    }
    return found;
  }

  return (plain) => {
    const replacements = [...mentionsIn(plain), ...namesIn(plain)].sort((a, b) => a.start - b.start);
    const result: WithRoles = { text: '', namings: [] };
    let from = 0;
    let opens = true;
    // Somebody who really is called Sam must not pass for the viewer.
    const between = (to?: number): string => plain.slice(from, to).replace(/\b(?:sam|alex)\b/gi, ROLE_NAMES.other);
    for (const { start, end, word, naming } of replacements) {
      if (start < from) continue;
      opens &&= !/\p{L}/u.test(plain.slice(from, start));
      result.text += between(start) + word;
      if (naming) result.namings.push({ ...naming, opens });
      from = end;
    }
    result.text += between();
    return result;
  };
}

interface Replacement {
  start: number;
  end: number;
  word: string;
  naming?: Omit<Naming, 'opens'>;
}

/** Whether text that is spelled like somebody's name is used as a name, and is not an ordinary word or part of one. */
function isUsedAsName(plain: string, start: number, end: number): boolean {
  const [before, word, after] = [plain.slice(Math.max(0, start - 6), start), plain.slice(start, end), plain[end] ?? ''];
  if (WORD_CHARACTER.test(before.at(-1) ?? '') || WORD_CHARACTER.test(after)) return false;
  const opensClause = /(?:^|, |^(?:hi|hey) )$/i.test(before);
  if (opensClause && /^[,:?!.、，：،]?$/.test(after)) return true;
  if (start === 0) return !EVERYDAY_NAME.test(foldCase(word));
  return !/^[a-z]+$/.test(word);
}
