// The one "Why respond" that a digest gives for all the requests on a pull request.

import { formatList } from '@/lib/core/text/grammar';
import { formatDay } from '@/lib/core/text/times';
import type { Instant } from '@/lib/core/types/conversation';
import { groupBy } from '@/lib/core/utils/group';
import type { Direction, Expected, FeedbackRequest } from '@/lib/features/radar/engine/types';
import { describeBlocking, MAY_BE_BLOCKING, whyRespond } from '@/lib/features/radar/report/strings';
import { quotable } from './quoting';

const MAX_SENTENCE_CHARS = 800;

const WANTED: Record<Expected, [one: string, several: string]> = {
  answer: ['your answer', 'your answers'],
  change: ['a change', 'changes'],
  decision: ['your decision', 'your decisions'],
  review: ['your review', 'your review'],
  acknowledgement: ['an acknowledgement', 'acknowledgements'],
};

const BY_DIRECTION: Record<Direction, (asks: string, isOne: boolean) => string> = {
  'own-pull-request': (asks) => `${asks} on your pull request`,
  mention: (asks, isOne) => `${isOne ? 'mentions' : 'mention'} you and ${asks}`,
  named: (asks, isOne) => `${isOne ? 'names' : 'name'} you and ${asks}`,
  reply: (asks, isOne) => `${isOne ? 'replies' : 'reply'} to your comment and ${asks}`,
  'requested-reviewer': (asks) => `${asks}, and you are a requested reviewer`,
  'follow-up': (asks, isOne) => `${isOne ? 'follows' : 'follow'} up on your last response and ${asks}`,
};

/** Says who asks for what and why of the user, what that blocks, and since when the oldest request has waited. */
export function reasonOf(requests: FeedbackRequest[], now: Instant): string {
  const [first, second] = requests;
  if (first && !second) return quotable(whyRespond(first, now), MAX_SENTENCE_CHARS);
  const clauses = groupBy(requests, ({ direction, team }) => team ?? direction).map(whoAsks);
  const proofs = [...new Set(requests.flatMap(proofOf))];
  const isUnproven = !proofs.length && requests.some(({ rulesUnread }) => rulesUnread);
  return [
    `${clauses.join('; ')}.`,
    ...proofs,
    ...(isUnproven ? [MAY_BE_BLOCKING] : []),
    `Waiting since ${formatDay(Math.min(...requests.map(({ askedAt }) => askedAt)), now)}.`,
  ]
    .map((sentence) => quotable(sentence, MAX_SENTENCE_CHARS))
    .join(' ');
}

function whoAsks(requests: [FeedbackRequest, ...FeedbackRequest[]]): string {
  const [{ direction, team }] = requests;
  const askers = [...new Set(requests.map(({ asker }) => asker))];
  const isOne = askers.length === 1;
  const verb = isOne ? 'asks' : 'ask';
  if (team) return `${formatList(askers)} ${verb} ${team} for a response`;
  const wanted = groupBy(requests, ({ expected }) => expected).map(
    (same) => WANTED[same[0].expected][same.length > 1 ? 1 : 0],
  );
  return `${formatList(askers)} ${BY_DIRECTION[direction](`${verb} for ${formatList(wanted)}`, isOne)}`;
}

function proofOf(request: FeedbackRequest): string[] {
  const { blocking } = request;
  if (!blocking) return [];
  if (blocking.proof === 'said') return [`${blocking.by} is held up: “${blocking.words}”`];
  return [describeBlocking(blocking, request).replace(/^./, (letter) => letter.toUpperCase())];
}
