import type { SendFailure } from '@/lib/core/outbox/outcome';
import { FETCH_ERRORS } from '@/lib/core/text/strings';
import { formatClock } from '@/lib/core/text/times';
import { FORGE_IDS, type Forge, type Instant } from '@/lib/core/types/conversation';
import type { FetchError } from '@/lib/core/types/problem';
import { FORGES } from '@/lib/integrations/forges/descriptions';
import { describeProblem } from '@/lib/integrations/forges/problem-strings';
import { REPLY_RULES } from '@/lib/integrations/forges/reply-rules';
import type { WriteAction } from './accounts';
import type { Reply, ReplyFailure, ReplyTarget } from './types';

export const REMINDER = 'Could you take a look at this when you have a moment?';

/** What stands, or stood, in the way of a write, in words for the user. */
export interface ReplyProblem {
  cause: string;
  fix: string;
  /** The fix is made on the settings page. */
  inSettings?: boolean;
  /** The fix is a token with more permissions. */
  needsToken?: boolean;
}

export function forgeOf({ key }: ReplyTarget): Forge {
  return FORGE_IDS.find((forge) => key.startsWith(`${forge}|`)) ?? FORGE_IDS[0];
}

export const OBSTACLES = {
  readOnly: (forge: Forge, action: WriteAction): ReplyProblem => ({
    cause: action === 'reply' ? 'Your token cannot write here.' : 'Your token cannot resolve threads here.',
    fix: REPLY_RULES[forge][action === 'reply' ? 'replyAccessFix' : 'resolveAccessFix'],
    inSettings: true,
    needsToken: true,
  }),
  pendingReview: (forge: Forge): ReplyProblem => ({
    cause: 'You have a pending review on this pull request.',
    fix: `${FORGES[forge].name} takes no other reply in a thread until you submit or discard it there.`,
  }),
  locked: (forge: Forge): ReplyProblem => ({
    cause: 'This conversation is locked.',
    fix: `Only ${REPLY_RULES[forge].lockedTo ?? 'some people'} can reply until it is unlocked.`,
  }),
  prohibited: (forge: Forge, action: WriteAction): ReplyProblem => ({
    cause: `${FORGES[forge].name} does not let you ${action === 'reply' ? 'reply here' : 'resolve this thread'}.`,
    fix: action === 'reply' ? 'Ask a maintainer for the permission.' : 'Ask its author or a maintainer to do it.',
  }),
  noAccount: { cause: 'No account is active for this site.', fix: 'Resume or connect one.', inSettings: true },
  paused: { cause: 'The account that would reply is paused.', fix: 'Resume it in the settings.', inSettings: true },
  deleted: { cause: 'The comment has been deleted.', fix: 'Comment on the pull request’s page, if it still matters.' },
};

export const TOKEN_HINTS = {
  readOnly: 'You made your token read-only, so it cannot send this.',
  needs: (forge: Forge) => `Your token needs ${REPLY_RULES[forge].accessHint}.`,
};

function explainFetchError(error: FetchError, now: Instant): ReplyProblem {
  if (error.state === 'closed') return { cause: FETCH_ERRORS.closed, fix: 'Comment on its page, if it still matters.' };
  if (error.state !== 'unread') return OBSTACLES.noAccount;
  const { cause, fix, inSettings } = describeProblem(error.problem, now);
  // The other fixes tell what scans will do.
  const { at } = error.problem;
  return { cause, inSettings, fix: inSettings ? fix : tryAgain(at && at > now ? at : undefined) };
}

function tryAgain(at?: Instant): string {
  return at ? `Try again after ${formatClock(at)}.` : 'Try again in a moment.';
}

function explainRefusal({ cause, code, retryAt }: SendFailure, forge: Forge, action: WriteAction): ReplyProblem {
  const { name } = FORGES[forge];
  if (cause === 'read-only') return OBSTACLES.readOnly(forge, action);
  if (cause === 'prohibited') return OBSTACLES.prohibited(forge, action);
  if (cause === 'rate-limited') return { cause: `You have reached ${name}’s rate limit.`, fix: tryAgain(retryAt) };
  if (cause === 'proxy-page')
    return { cause: `A proxy answered in ${name}’s place.`, fix: `Open ${name}, sign in to the proxy, and try again.` };
  return { cause: `${name} did not accept it${code ? ` (${code})` : ''}.`, fix: `Try again, or do it on ${name}.` };
}

function explain(failure: ReplyFailure, forge: Forge, action: WriteAction, now: Instant): ReplyProblem {
  const { name } = FORGES[forge];
  switch (failure.cause) {
    case 'fetch':
      return explainFetchError(failure.error, now);
    case 'refused':
      return explainRefusal(failure.refusal, forge, action);
    case 'unseen':
      return { cause: 'There is a new or edited comment.', fix: 'Read it, and then try again.' };
    case 'deleted':
      return OBSTACLES.deleted;
    case 'pending-review':
      return OBSTACLES.pendingReview(forge);
    case 'locked':
      return OBSTACLES.locked(forge);
    case 'not-arrived':
      return { cause: `${name} gave no answer, and the thread does not show it.`, fix: 'Try again.' };
    case 'unconfirmed':
      return {
        cause: `${name} gave no answer, and the thread could not be read to check.`,
        fix: 'Trying again is safe: the thread is checked first.',
      };
    case 'arrived-late':
      return {
        cause: 'Your earlier reply arrived after all.',
        fix: 'Read it, and send this text only if it adds something.',
      };
    case 'interrupted':
      return { cause: 'The radar was interrupted.', fix: 'Try again.' };
  }
}

/** `title` says what has and has not happened. */
export function explainFailure(reply: Reply, now: Instant): ReplyProblem & { title: string } {
  const { message, isPosted, unconfirmed, failure = { cause: 'interrupted' } } = reply;
  const action = message && !isPosted ? 'reply' : 'resolve';
  const isUnknown = failure.cause === 'unconfirmed' || (failure.cause === 'fetch' && unconfirmed);
  const unresolved = isUnknown ? 'perhaps not resolved' : 'not resolved';
  const titles = {
    reply: isUnknown ? 'Your reply may not have been sent.' : 'Your reply was not sent.',
    resolve: message ? `Replied, but ${unresolved}.` : `The thread was ${unresolved}.`,
  };
  return { title: titles[action], ...explain(failure, forgeOf(reply), action, now) };
}

/** A short status for the list's status line. */
export function statusLineOf(reply: Reply, now: Instant): string {
  if (reply.state === 'sending') return reply.message ? 'Sending the reply…' : 'Resolving…';
  if (reply.state === 'sent') return reply.message ? (reply.resolves ? 'Replied and resolved' : 'Replied') : 'Resolved';
  const { title, cause } = explainFailure(reply, now);
  return `${title} ${cause}`;
}
