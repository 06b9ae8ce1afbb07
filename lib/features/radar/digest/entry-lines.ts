// The lines that a digest has for one pull request.

import { oneLine } from '@/lib/core/security/one-line';
import { splitAtCode } from '@/lib/core/text/code-spans';
import type { Instant } from '@/lib/core/types/conversation';
import { groupBy } from '@/lib/core/utils/group';
import type { FeedbackRequest } from '@/lib/features/radar/engine/types';
import type { Entry } from '@/lib/features/radar/report/report';
import { whatIsAsked } from '@/lib/features/radar/report/strings';
import type { Line } from '@/lib/integrations/channels/types';
import { distinctWords, forgeUrlOf, quotable } from './quoting';
import { reasonOf } from './reason';
import { DIGEST } from './strings';

/** The limit for a title, a repository's name or a problem's cause. */
export const MAX_LABEL_CHARS = 200;
const MAX_WORDS_CHARS = 300;

export function entryLines({ pull, items, stale }: Entry, now: Instant, quotesComments: boolean): Line[] {
  // "Why respond" quotes the proof of a block unless the request's words do.
  const requests = quotesComments ? items : items.map((item) => ({ ...item, words: '' }));
  return [
    [{ text: oneLine(pull.title, MAX_LABEL_CHARS) || `#${pull.number}`, bold: true }],
    [{ text: oneLine(pull.repository.name, MAX_LABEL_CHARS) + (stale ? ` ${DIGEST.stale}` : '') }],
    [{ text: DIGEST.why(requests.length), bold: true }, { text: ` ${reasonOf(requests, now)}` }],
    ...(quotesComments ? withWords(requests) : withoutWords(requests)).map((text) => [{ text: `• ${text}` }]),
    [{ text: DIGEST.open(pull.number), url: forgeUrlOf(pull) }],
  ];
}

function withWords(requests: FeedbackRequest[]): string[] {
  return groupBy(requests, ({ asker }) => asker).flatMap((theirs) =>
    // A channel shows the words as plain text, in which the backticks around code would only be clutter.
    distinctWords(theirs, MAX_WORDS_CHARS).map(
      (words) => `${quotable(theirs[0].asker, MAX_LABEL_CHARS)}: ${splitAtCode(words).join('')}`,
    ),
  );
}

/** Says who asks for what, unless the reason has said all of that. */
function withoutWords(requests: FeedbackRequest[]): string[] {
  const groups = groupBy(requests, whatIsAsked);
  if (groups.length === 1) return [];
  return groups.map(
    (same) =>
      quotable(whatIsAsked(same[0]), MAX_LABEL_CHARS) + (same.length > 1 ? ` — ${DIGEST.times(same.length)}` : ''),
  );
}
