import type { Actor, PullRequest } from '@/lib/core/types/conversation';
import { foldCase, rolesIn, UNCERTAIN_MENTION } from '@/lib/features/radar/engine/text/roles';
import type { Viewer } from '@/lib/features/radar/engine/types';
import type { Explanation } from './types';

export const VIEWER = 'anon-viewer';

/** Matches `[@Name](mention:ID)`, capturing the id, or a typed `@handle`, capturing the handle. */
const MENTION = /\[@[^\]]*\]\(mention:([^)]*)\)|(?<![\w@./-])@(\w(?:[\w./-]*\w)?)/g;

/**
 * Any letter but a Chinese or Japanese one. Those languages put no space around a name, so their letters count as a
 * word boundary.
 */
const LETTER = '[^\\P{L}\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]';

/** In lower case, these words give nobody away even if somebody is called so, and a verdict can hang on them. */
const ORDINARY_WORD = /^(?:will|may|can|do|so|he|in|an|me|you|we|it)$/;
/** Whether a word is used as a name depends on at most this much of what comes before it. */
const MAX_LEAD_IN_CHARS = 8;

interface Pseudonyms {
  of(actor: Actor): string;
  /** The text with every mention and name replaced. */
  anonymise(text: string): string;
}

export function pseudonymsFor(pull: PullRequest, explanations: Explanation[], viewer: Viewer): Pseudonyms {
  const byMention = new Map(viewer.map((self) => [foldCase(self.mention), VIEWER]));
  const pseudonymOf = (mention: string, kind = 'person'): string => {
    const key = foldCase(mention);
    const pseudonym = byMention.get(key) ?? `anon-${kind}-${byMention.size}`;
    byMention.set(key, pseudonym);
    return pseudonym;
  };
  for (const { comment, reason, request } of explanations) {
    // The pseudonym of an account that is doubted for its name has to raise the same doubt.
    const isBot =
      request?.doubt === 'automation-name' || (reason?.startsWith('automation') && reason !== 'automation-by-template');
    if (comment.author) pseudonymOf(comment.author.mention, isBot ? 'bot' : 'person');
  }

  const actors: Viewer = [
    pull.author ?? [],
    pull.assignees ?? [],
    pull.requestedReviewers,
    explanations.map(({ comment }) => comment.author ?? []),
    viewer,
  ].flat(2);
  // Each word of a full name is replaced too, since people are often addressed by their first name.
  const names = actors
    .flatMap(({ handle, name, nicknames = [] }) => [
      handle,
      name ?? '',
      ...(name?.match(/[^\s,()]+/g) ?? []),
      ...nicknames,
    ])
    .filter((name) => name.length > 1);
  // The longest names come first, so that a full name wins over its parts. Punctuation matches any character, which
  // saves escaping it, and the Turkish İ is listed because the `i` flag does not match it to i.
  const namePatterns = [...new Set(names.map(foldCase))]
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[^\p{L}\d ]/gu, '.').replaceAll('i', '[iİ]'));
  const mentionOrName = new RegExp(`${MENTION.source}|(?<!${LETTER})(?:${namePatterns.join('|')})(?!${LETTER})`, 'giu');

  const withRoles = rolesIn({
    viewer,
    owners: [],
    others: actors,
    organisation: pull.repository.name.split('/')[0] ?? '',
  });

  /** What the engine takes for no person, such as `@ts-ignore`, must not become one. A package's scope may be a name. */
  function replaceMention(mention: string): string {
    const { text, namings } = withRoles(`@${mention}`);
    // With dots, the pseudonym too could be either a handle or code.
    if (text === UNCERTAIN_MENTION) return `@${pseudonymOf(mention).replaceAll('-', '.')}`;
    if (namings.length) return `@${pseudonymOf(mention)}`;
    return mention.includes('/') ? '@scope/package' : `@${mention}`;
  }

  /** A name that the engine does not act on, such as one that two people share, must not come to address anybody. */
  function replaceName(name: string, text: string, at: number): string {
    const leadIn = text.slice(Math.max(0, at - MAX_LEAD_IN_CHARS), at).replace(/^.*(?:[.!?]\s|\n)\s*/s, '');
    const { namings } = withRoles(leadIn + name + text.charAt(at + name.length));
    const naming = namings[withRoles(leadIn).namings.length];
    const person = naming && actors.find(({ id }) => id === naming.personId);
    if (person) return pseudonymOf(person.mention);
    return ORDINARY_WORD.test(name) ? name : 'somebody';
  }

  return {
    of: ({ mention }) => pseudonymOf(mention),
    anonymise: (text) =>
      text.replace(
        mentionOrName,
        (found, linkedId: string | undefined, typedHandle: string | undefined, at: number) => {
          if (linkedId !== undefined) return `@${pseudonymOf(linkedId)}`;
          return typedHandle === undefined ? replaceName(found, text, at) : replaceMention(typedHandle);
        },
      ),
  };
}
