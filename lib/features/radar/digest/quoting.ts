// Prepares what a pull request holds for a message that leaves the browser.

import { maskSecrets } from '@/lib/core/security/masking/mask';
import { oneLine } from '@/lib/core/security/one-line';
import type { PullRef } from '@/lib/core/types/conversation';
import { groupBy } from '@/lib/core/utils/group';
import type { ListedComment } from '@/lib/features/radar/engine/types';
import { DIGEST } from './strings';

const MAX_PLACES_CHARS = 120;
/** A bracket that was cut within this few characters says nothing. */
const BRACKET_STUB = / \([^()]{0,24}…$/;
const CLOSERS: Record<string, string | undefined> = { '(': ')', '“': '”', '`': '`' };

/** Somebody's words on one line, with secrets masked. A zero-width space keeps a mention from notifying anybody. */
export function quotable(text: string, maxChars: number): string {
  return oneLine(maskSecrets(text), maxChars).replace(/@(?=\S)/g, '@\u200B');
}

/** An excerpt within a limit. What the cut leaves open is closed, which may take a few more characters. */
function shortened(words: string, maxChars: number): string {
  const cut = quotable(words, maxChars);
  if (cut === quotable(words, Number.POSITIVE_INFINITY)) return cut;
  const kept = cut.replace(BRACKET_STUB, '');
  const open: string[] = [];
  for (const character of kept) {
    const closer = CLOSERS[character];
    if (character === open.at(-1)) open.pop();
    else if (closer && open.at(-1) !== '`') open.push(closer);
  }
  return kept + open.reverse().join('');
}

/** The URL comes from the forge's response, so it is used only if it leads to the repository's host. */
export function forgeUrlOf({ url, repository }: PullRef): string | undefined {
  const href = URL.canParse(url) ? new URL(url).href : undefined;
  return href?.startsWith(`https://${new URL(repository.url).host}/`) ? href : undefined;
}

/** One text for each wording among some comments, with the places where it was said. */
export function distinctWords(comments: ListedComment[], maxChars: number): string[] {
  return groupBy(comments, ({ words }) => quotable(words, maxChars)).map((same) => {
    const words = shortened(same[0].words, maxChars) || DIGEST.noWords;
    const locations = same.flatMap(({ location }) => location ?? []);
    const places = groupBy(locations, ({ path }) => path).flatMap((inFile, _index, files) => {
      const file = inFile[0].path.split('/').at(-1) ?? '';
      const lines = [...new Set(inFile.flatMap(({ line }) => line ?? []))].sort((a, b) => a - b);
      if (files.length === 1 && words.includes(file)) return lines.length ? DIGEST.lines(lines) : [];
      return lines.length ? `${file}:${lines.join(', ')}` : file;
    });
    const details = [...(same.length > 1 ? [DIGEST.times(same.length)] : []), ...places].join('; ');
    return details ? `${words} — ${quotable(details, MAX_PLACES_CHARS)}` : words;
  });
}
