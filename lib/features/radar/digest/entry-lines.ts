// The lines that a digest has for one pull request.
import { oneLine } from '@/lib/core/security/one-line';
import { splitAtCode } from '@/lib/core/text/code-spans';
import type { Instant } from '@/lib/core/types/conversation';
import type { FeedbackRequest } from '@/lib/features/radar/engine/types';
import type { Entry } from '@/lib/features/radar/report/report';
import { whyRespond } from '@/lib/features/radar/report/strings';
import type { Line } from '@/lib/integrations/channels/types';
import { distinctWords, forgeUrlOf, groupBy, quotable } from './quoting';
import { DIGEST } from './strings';

/** The limit for a title, a repository's name or a problem's cause. */
export const MAX_LABEL_CHARS = 200;
const MAX_REASON_CHARS = 800;
const MAX_WORDS_CHARS = 300;

export function entryLines({ pull, items, stale }: Entry, now: Instant, quotesComments: boolean): Line[] {
  // "Why respond" quotes the proof of a block unless the request's words do.
  const requests = quotesComments ? items : items.map((item) => ({ ...item, words: '' }));
  const withSameReason = groupBy(requests, (request) => whyRespond({ ...request, askedAt: now }, now));
  return [
    [{ text: oneLine(pull.title, MAX_LABEL_CHARS) || `#${pull.number}`, bold: true }],
    [{ text: oneLine(pull.repository.name, MAX_LABEL_CHARS) + (stale ? ` ${DIGEST.stale}` : '') }],
    ...withSameReason.flatMap((group) => [reasonLine(group, now), ...(quotesComments ? wordsLines(group) : [])]),
    [{ text: DIGEST.open(pull.number), url: forgeUrlOf(pull) }],
  ];
}

function reasonLine(requests: FeedbackRequest[], now: Instant): Line {
  const oldest = requests.reduce((first, each) => (each.askedAt < first.askedAt ? each : first));
  return [
    { text: DIGEST.why(requests.length), bold: true },
    { text: ` ${quotable(whyRespond(oldest, now), MAX_REASON_CHARS)}` },
  ];
}

function wordsLines(requests: FeedbackRequest[]): Line[] {
  // A channel shows the words as plain text, in which the backticks around code would only be clutter.
  return distinctWords(requests, MAX_WORDS_CHARS).map((words) => [{ text: `• ${splitAtCode(words).join('')}` }]);
}
