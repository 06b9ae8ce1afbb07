import type { Incoming, Reply } from '@/tools/simulators/network';
import type { Token } from './accounts';
import type { Pull } from './pull';
import { NOT_FOUND, REFUSED } from './rest';
import type { World } from './world';

const MAX_COMMENT_CHARS = 65_536;

const ROUTE =
  /\/repos\/([^/]+\/[^/]+)\/(?:issues\/(?:(\d+)\/comments|comments\/(\d+))|pulls\/(\d+)\/comments\/(\d+)\/replies)$/;

function invalid(message: string): Reply {
  return { status: 422, body: { message: 'Validation Failed', errors: [{ code: 'custom', message }] } };
}

/** Only a thread's first comment takes replies. */
function replyInThread(pull: Pull, { user }: Token, firstNumber: string, body: string): Reply {
  const thread = pull.threads.find(({ comments: [first] }) => String(first?.number) === firstNumber);
  if (!thread) return NOT_FOUND;
  if (pull.reviews.some(({ author, state }) => author === user && state === 'PENDING'))
    return invalid('user_id can only have one pending review per pull request');
  return { status: 201, body: { id: pull.reply(thread, user, body).number, body } };
}

/** Top-level comments and replies in threads, by REST. */
export function answerWrite(world: World, token: Token, { method, url, body: sent }: Incoming): Reply {
  const [, name = '', issueNumber, commentNumber, pullNumber = issueNumber, firstNumber] =
    ROUTE.exec(url.pathname) ?? [];
  const repository = world.findRepository(name);
  if (!repository || world.access(token, repository) !== 'readable') return NOT_FOUND;
  if (token.scopes && !token.scopes.some((scope) => scope === 'repo' || scope === 'public_repo')) return NOT_FOUND;
  if (!token.scopes && !token.permissions.includes('comments')) return REFUSED;

  const { body } = JSON.parse(sent || '{}');
  if (method !== 'DELETE' && (!body?.trim() || body.length > MAX_COMMENT_CHARS))
    return { status: 422, body: { message: 'Validation Failed' } };
  if (method === 'POST') {
    const pull = repository.pulls.find(({ number }) => String(number) === pullNumber);
    if (!pull) return NOT_FOUND;
    if (!pull.mayComment(token.user))
      return { status: 403, body: { message: 'Unable to create comment because issue is locked.' } };
    if (firstNumber) return replyInThread(pull, token, firstNumber, body);
    return { status: 201, body: { id: pull.comment(token.user, body).number, body } };
  }
  for (const pull of repository.pulls) {
    const comment = pull.comments.find(({ number }) => String(number) === commentNumber);
    if (!comment) continue;
    if (comment.author !== token.user) return REFUSED;
    if (method === 'PATCH') {
      pull.edit(comment, body);
      return { body: { id: comment.number, body } };
    }
    if (method !== 'DELETE') break;
    pull.comments.splice(pull.comments.indexOf(comment), 1);
    return { status: 204, body: '' };
  }
  return NOT_FOUND;
}
