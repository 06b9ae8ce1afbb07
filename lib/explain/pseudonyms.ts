import { mentionOf } from '../feedback/wording/prose';
import type { Actor, PullRequest } from '../model/conversation';
import type { Explanation } from '../model/explanation';
import type { Viewer } from '../model/verdict';

export const VIEWER = 'anon-viewer';

/** A mention as a forge shows it by name, or as it is typed. */
const MENTION = /\[@[^\]]*\]\(mention:([^)]*)\)|(?<![\w@./-])@(\w(?:[\w./-]*\w)?)/g;

export interface Pseudonyms {
  of(actor: Actor): string;
  /** The text with every mention and name replaced. */
  within(text: string): string;
}

export function pseudonymsFor(pull: PullRequest, explanations: Explanation[], viewer: Viewer): Pseudonyms {
  const byMention = new Map(viewer.map((self) => [mentionOf(self), VIEWER]));
  const named = (mention: string, kind = 'person'): string => {
    const key = mentionOf({ mention });
    const pseudonym = byMention.get(key) ?? `anon-${kind}-${byMention.size}`;
    byMention.set(key, pseudonym);
    return pseudonym;
  };
  for (const { comment, reason } of explanations) {
    if (comment.author) named(comment.author.mention, reason === 'automation' ? 'bot' : 'person');
  }

  const actors: Viewer = [
    pull.author ?? [],
    pull.requestedReviewers,
    explanations.map(({ comment }) => comment.author ?? []),
    viewer,
  ].flat(2);
  const byName = new Map<string, string>();
  for (const { mention, handle, name, nicknames = [] } of actors) {
    for (const each of [handle, name ?? '', ...(name?.split(' ') ?? []), ...nicknames]) {
      const lower = each.toLowerCase();
      // A name that two people share must not come to address one of them.
      if (lower.length > 1)
        byName.set(lower, (byName.get(lower) ?? named(mention)) === named(mention) ? named(mention) : 'somebody');
    }
  }
  const names = [...byName.keys()]
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[^\p{L}\d -]/gu, '.'));
  const either = new RegExp(
    `${MENTION.source}|(?<![\\p{L}\\d_-])(?:${names.join('|')})(?![\\p{sc=Latin}\\d_-])`,
    'giu',
  );

  return {
    of: ({ mention }) => named(mention),
    within: (text) =>
      text.replace(either, (found, shown: string | undefined, typed: string | undefined) => {
        const mention = shown ?? typed;
        return mention === undefined ? (byName.get(found.toLowerCase()) ?? found) : `@${named(mention)}`;
      }),
  };
}
