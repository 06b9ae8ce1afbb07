// What the radar says when it is asked why a comment is, or is not, listed.

import { oneLine } from '@/lib/core/security/one-line';
import { formatDay } from '@/lib/core/text/times';
import type { Instant } from '@/lib/core/types/conversation';
import type { Closure } from '@/lib/features/radar/engine/types';
import { buildReport } from '@/lib/features/radar/report/report';
import { windowPositionOf } from '@/lib/features/radar/report/scope';
import { whyNotSure, whyRespond } from '@/lib/features/radar/report/strings';
import type { JudgedPull, Snapshot } from '@/lib/features/radar/types';
import { isInScope } from '@/lib/integrations/forges/sync/scope';
import type { Explanation, Reason } from './types';

export interface CommentStatus {
  tone: 'blocking' | 'awaiting' | 'not-sure' | 'closed' | 'none';
  label: string;
  sentence: string;
}

const MAX_QUOTE_CHARS = 160;
const IF_A_PERSON = 'If it is a person’s, say so under “People and automation” in the settings.';
const LISTED_ONCE = 'A thread is listed once, by its latest request.';

const REASONS: Record<Reason, [label: string, sentence: string]> = {
  own: ['Yours', 'You wrote it, and it does not read as a promise or a request.'],
  'own-resolved': ['Yours', 'You wrote it, and it is resolved or hidden.'],
  generated: ['Automation', 'The radar wrote it, so it neither asks nor answers.'],
  automation: [
    'Automation',
    'Only people can ask something of you, and the provider does not show this account as one.',
  ],
  'automation-by-choice': ['Automation', 'You marked this account as automation in the settings.'],
  'automation-by-name': ['Automation', `The account is named like a bot. ${IF_A_PERSON}`],
  'automation-by-template': ['Automation', `The account posts this text again and again. ${IF_A_PERSON}`],
  'automation-by-name-and-template': [
    'Automation',
    `The account is named like a bot, and this text is a template. ${IF_A_PERSON}`,
  ],
  deleted: ['Deleted account', 'Nothing shows that a person wrote it.'],
  'no-words': ['No request', 'A review without words asks nothing by itself.'],
  'set-aside': ['Not read', 'It has only quotes, code or pictures, which the radar sets aside.'],
  'no-link': ['Not for you', 'It does not name you, reply to you, or ask for a review that was requested from you.'],
  'for-another': ['For somebody else', 'It is aimed at somebody else.'],
  'not-for-viewer': ['Not for you', 'It is worded as a request, but here it does not read as one for you to answer.'],
  'in-passing': ['Not for you', 'It mentions you, but asks nothing of you.'],
  optional: ['Optional', 'Its writer marks it as optional.'],
  summary: ['Covered', 'It only points at its writer’s threads, which count on their own.'],
  'listed-once': ['Covered', LISTED_ONCE],
  stall: ['Not an answer', 'It only puts the answer off, so it closes nothing.'],
  automatic: ['Automatic', 'It reads as an automatic message or a command for a bot, so it neither asks nor answers.'],
  'promise-open': [
    'You promised',
    'You say that you will do something. It is listed until you say that it is done, its thread is resolved or you dismiss it.',
  ],
  'promise-reported': ['Closed', 'You promised something, and have since said that it is done or not needed.'],
  'promise-reviewed': ['Closed', 'You promised a review, and have since given one.'],
  'promise-superseded': ['Covered', 'A thread is listed once, by your latest promise.'],
  'sent-waiting': ['Waiting on others', 'You ask for something, and nobody has answered.'],
  'sent-answered': [
    'Answered',
    'You asked for something. The answer is under “Waiting on others” until you have seen it.',
  ],
  'sent-over': ['Closed', 'You asked for something, and it reads as answered or settled since.'],
  'sent-repeated': ['Covered', 'A request is listed once, however often you follow it up.'],
  'no-request': ['No request', 'It does not read as asking for an answer or a change.'],
};

/** `who` wrote the comment that closed the request. `when` is a phrase such as " on 3 September", or empty. */
const CLOSURES: Record<Closure, (who: string, when: string) => string> = {
  answered: (_who, when) => `Closed by your reply${when}.`,
  'answered-by-another': (who, when) => `${who} answered it${when}.`,
  reviewed: (_who, when) => `It asked for a review, and you gave one${when}.`,
  resolved: () => 'It was resolved or hidden.',
  dismissed: () => 'Its review was dismissed.',
  withdrawn: (who, when) => `${who} took it back${when}.`,
  'no-action-needed': (who, when) => `${who} said that no action is needed${when}.`,
  'asker-satisfied': (who, when) => `${who} was satisfied${when}.`,
  'asker-approved': (who, when) => `${who} approved afterwards${when}.`,
  superseded: () => LISTED_ONCE,
};

export function describeComment(explanation: Explanation, all: Explanation[], now: Instant): CommentStatus {
  const { request, quote, secondReason } = explanation;
  const status = statusOf(explanation, all, now);
  const sentences = [
    status.sentence,
    request?.bySecondOpinion && 'The radar was in doubt, and your model decided.',
    quote && `The sentence: “${oneLine(quote, MAX_QUOTE_CHARS)}”`,
    secondReason && REASONS[secondReason][1],
  ];
  return { ...status, sentence: sentences.filter(Boolean).join(' ') };
}

function statusOf({ request, reason }: Explanation, all: Explanation[], now: Instant): CommentStatus {
  if (!request) return { tone: 'none', label: REASONS[reason][0], sentence: REASONS[reason][1] };
  if (request.closure) {
    const closer = all.find(({ comment }) => comment.id === request.closedBy)?.comment;
    const closure = request.team && request.closure === 'answered' ? 'answered-by-another' : request.closure;
    const sentence = CLOSURES[closure](
      closer?.author?.handle ?? 'Somebody',
      closer ? ` on ${formatDay(closer.sentAt, now)}` : '',
    );
    return {
      tone: 'closed',
      label: closure === 'superseded' ? 'Covered' : closure === 'answered' ? 'Answered' : 'Closed',
      sentence,
    };
  }
  if (request.doubt) return { tone: 'not-sure', label: 'Not sure', sentence: whyNotSure(request, request.doubt) };
  const sentence = whyRespond(request, now);
  if (request.team) return { tone: 'not-sure', label: 'Via a team', sentence };
  return request.blocking
    ? { tone: 'blocking', label: 'Blocking', sentence }
    : { tone: 'awaiting', label: 'Awaits you', sentence };
}

/** Says why some or all of a pull request's requests are not on the badge. Returns null if none is left out. */
export function whyLeftOut(
  pull: JudgedPull,
  snapshot: Snapshot,
  now: Instant,
): { title: string; advice: string } | null {
  const { scan, settings } = snapshot;
  const isOlder = scan !== null && windowPositionOf(pull, settings, scan) === 'older';
  if (!isInScope(pull.repository, snapshot)) {
    return {
      title: 'This pull request is outside the report.',
      advice: 'Its repository is not among those that are scanned. You can add it in the settings.',
    };
  }
  if (!pull.tracked && (isOlder || settings.involved.includes(pull.repository.site))) {
    return {
      title: 'No scan has found this pull request so far.',
      advice: `Scans look for ${isOlder ? 'older ' : ''}pull requests that you wrote, own${settings.countOlder || !isOlder ? ', review, have commented on or are mentioned in' : ' or review'}.`,
    };
  }
  if (!pull.tracked)
    return {
      title: 'No scan has read this pull request yet.',
      advice: 'The next complete scan adds its requests to the report.',
    };
  if (!buildReport({ ...snapshot, pulls: [pull] }, now).olderUncounted.length) return null;
  return {
    title: `This pull request was opened more than ${settings.windowDays} days ago.`,
    advice: settings.countOlder
      ? 'Requests that are also that old, block nobody and were never listed are listed under “Older”, off the badge.'
      : 'By your settings, its requests are listed under “Older”, off the badge.',
  };
}
