import type { Actor } from '@/lib/core/types/conversation';
import type { Case } from '@/tools/cases/cases';
import { anchorAt } from '@/tools/simulators/places';
import { numberOf, relink, retell } from '@/tools/simulators/retell';
import type { Discussion, World } from './world';

/** Opens a case as a merge request of its own project, on a tier where requested changes stop the merge. */
export function serveCase(gitlab: World, each: Case): { url: string; ids: Map<string, string> } {
  const { pull: source, discussions, votes } = retell(each);
  const nameOf = (actor: Actor | null): string =>
    gitlab.user(actor?.handle ?? 'ghost', { bot: actor?.kind === 'other' }).username;
  const { path } = gitlab.project(`sample/cases/${each.id}`, {
    rules: each.pr.requiredReviewers.map((login) => ({ approvals: 1, approvers: [login] })),
  });
  const request = gitlab.pull(path, { ...source, author: nameOf(source.author) });

  const ids = new Map<string, string>();
  const links = new Map<string, string>();
  for (const { path, place, resolved, comments } of discussions) {
    const anchor = anchorAt(request.branch, path, place);
    const discussion: Discussion = { path, anchor, resolved: resolved || (path === null ? null : false), notes: [] };
    request.discussions.push(discussion);
    for (const comment of comments) {
      const { id } = request.reply(discussion, nameOf(comment.author), comment.body, { at: comment.sentAt });
      ids.set(numberOf(comment), `note|${id}`);
      links.set(numberOf(comment), `${request.url}#note_${id}`);
    }
  }
  for (const note of request.discussions.flatMap(({ notes }) => notes)) note.body = relink(note.body, links);
  for (const { author, outcome, sentAt } of votes)
    request.review(nameOf(author), outcome === 'approved' ? outcome : 'requested_changes', sentAt);
  for (const assignee of source.assignees ?? []) request.assign(nameOf(assignee));
  for (const { handle } of source.requestedReviewers) request.requestReview(handle);
  return { url: request.url, ids };
}
