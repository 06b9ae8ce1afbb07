import type { Incoming, Reply } from '@/tools/simulators/network';
import { NOT_FOUND } from './api';
import { quickActionsIn } from './quick-actions';
import { discussionId } from './wire';
import type { Discussion, MergeRequest, User, World } from './world';

const MAX_NOTE_CHARS = 1_000_000;
const FORBIDDEN: Reply = { status: 403, body: { message: '403 Forbidden' } };
const ROUTE = /^projects\/(\d+)\/merge_requests\/(\d+)\/(?:notes(?:\/(\d+))?|discussions\/(\w+)(\/notes)?)$/;

/** Notes and discussions. `route` follows `/api/v4/`. */
export function answerWrite(world: World, user: User, route: string, { method, headers, body: sent }: Incoming): Reply {
  const [, project, iid, noteId, threadId, inThread] = ROUTE.exec(route) ?? [];
  const request = world.mergeRequests.find((each) => String(each.project.id) === project && String(each.iid) === iid);
  const discussion = request?.discussions.find((each) => discussionId(each) === threadId);
  if (!request || (threadId && !discussion)) return NOT_FOUND;
  const { body, resolved } = JSON.parse(headers['content-type']?.startsWith('application/json') ? sent : '{}');
  if (discussion && !inThread) return method === 'PUT' ? setResolved(request, discussion, user, resolved) : NOT_FOUND;

  if (method !== 'DELETE' && !body?.trim()) return { status: 400, body: { error: 'body is missing' } };
  if (body?.length > MAX_NOTE_CHARS) return { status: 400, body: { message: { note: ['is too long'] } } };
  // Nothing of ours may run a quick action, so no test can overlook one.
  const commands = quickActionsIn(body ?? '');
  if (commands.length) throw new Error(`The note would run ${commands.join(' and ')}`);
  if (method === 'POST' && !noteId) {
    if (request.locked && request.project.isForeign) return FORBIDDEN;
    const note = discussion
      ? request.reply(discussion, user.username, body)
      : request.thread(user.username, body).notes[0];
    return { status: 201, body: { id: note?.id, body } };
  }

  for (const { notes } of request.discussions) {
    const note = notes.find(({ id }) => String(id) === noteId);
    if (!note) continue;
    if (note.author !== user) return FORBIDDEN;
    if (method === 'PUT') return { body: { id: note.id, body: Object.assign(note, { body }).body } };
    if (method !== 'DELETE') break;
    notes.splice(notes.indexOf(note), 1);
    if (!notes.length)
      request.discussions.splice(
        request.discussions.findIndex((each) => each.notes === notes),
        1,
      );
    return { status: 204, body: '' };
  }
  return NOT_FOUND;
}

/** The project's members may, and so may the merge request's author. */
function setResolved(request: MergeRequest, discussion: Discussion, user: User, resolved: unknown): Reply {
  if (typeof resolved !== 'boolean') return { status: 400, body: { error: 'resolved is missing' } };
  if (discussion.resolved === null || (request.project.isForeign && request.author !== user)) return FORBIDDEN;
  discussion.resolved = resolved;
  return { body: { id: discussionId(discussion) } };
}
