// Replaces people with roles in what is sent to the LLM. Unlike the classifier, an LLM can tell any number of people
// apart, and a name that is missed here leaves the device, so this replaces more than the engine does.
import type { Actor } from '@/lib/core/types/conversation';
import type { Discussion } from '@/lib/features/radar/engine/discussion';
import { EVERYDAY_NAME, foldCase, MENTION, NEVER_A_NAME } from '@/lib/features/radar/engine/text/roles';
import type { Viewer } from '@/lib/features/radar/engine/types';

/** The role of somebody who takes no part in the pull request, and of a name that two people there share. */
const UNKNOWN = 'SOMEBODY';
/** A mention that the forge shows by name. It captures the person's id. */
const LINKED_MENTION = /\[@[^\]\n]{0,200}\]\(mention:([^)\s]*)\)/g;
/** A letter of a script that puts a space around a name. */
const LETTER = String.raw`[^\P{L}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]`;

export interface Roles {
  of(actor: Actor): string;
  /** Turns each mention that Markdown shows by name into `@ROLE`, before the masker can take its id for a secret. */
  unlinkMentions(markdown: string): string;
  /** Replaces the mentions and the names in one sentence of plain text. */
  replaceIn(text: string): string;
}

export function rolesIn({ pull, viewer, owners, turns }: Discussion): Roles {
  const people: Viewer = [...viewer, ...owners, ...turns.map(({ speaker }) => speaker), ...pull.requestedReviewers];
  const byMention = new Map([
    ...owners.map(({ mention }) => [foldCase(mention), 'AUTHOR'] as const),
    ...viewer.map(({ mention }) => [foldCase(mention), 'VIEWER'] as const),
  ] as [string, string][]);
  const byName = new Map<string, { role: string; isSurname: boolean }>();
  let others = 0;
  for (const { mention, handle, name, nicknames = [], kind } of people) {
    const role = byMention.get(foldCase(mention)) ?? (kind === 'team' ? 'A_TEAM' : `PERSON_${++others}`);
    byMention.set(foldCase(mention), role);
    if (kind === 'team') continue;
    const [firstName = '', ...surnames] = name?.match(/[^\s,()]+/g) ?? [];
    for (const each of [...surnames, handle, name ?? '', firstName, ...nicknames]) {
      const known = byName.get(foldCase(each));
      if (each.length < 2 || NEVER_A_NAME.test(foldCase(each))) continue;
      const isSurname = surnames.includes(each) && known?.isSurname !== false;
      byName.set(foldCase(each), { role: known && known.role !== role ? UNKNOWN : role, isSurname });
    }
  }

  // The longest names come first, so that a full name wins over its parts. The `i` flag does not match İ to i.
  const names = [...byName.keys()]
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replaceAll('i', '[iİ]'));
  const mentionOrName = new RegExp(
    `${MENTION.source}|(?<!${LETTER})(?:${names.join('|') || '(?!)'})(?!${LETTER})`,
    'giu',
  );
  const roles = new Set(byMention.values());
  const roleOf = (mention: string): string => byMention.get(foldCase(mention)) ?? UNKNOWN;

  return {
    of: ({ mention }) => roleOf(mention),
    unlinkMentions: (markdown) => markdown.replace(LINKED_MENTION, (_link, id: string) => ` @${roleOf(id)}`),
    replaceIn: (text) =>
      text.replace(mentionOrName, (found, handle: string | undefined, at: number) => {
        if (handle !== undefined) return roles.has(handle) ? found : `@${roleOf(handle)}`;
        const named = byName.get(foldCase(found));
        return named && !isOrdinaryWord(text, at, found, named.isSurname) ? named.role : found;
      }),
  };
}

/** Whether a word that is spelled like a name is none here, as in "Will fix" or "a long method". */
function isOrdinaryWord(text: string, at: number, word: string, isSurname: boolean): boolean {
  if (/[,:]/.test(text[at + word.length] ?? '')) return false;
  const isLowerCase = /^[a-z]+$/.test(word);
  return EVERYDAY_NAME.test(foldCase(word)) ? isLowerCase || at === 0 : isSurname && isLowerCase;
}
