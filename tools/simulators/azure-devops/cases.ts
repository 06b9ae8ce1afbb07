import type { Actor } from '@/lib/core/types/conversation';
import type { Case } from '@/tools/cases/cases';
import { anchorAt } from '@/tools/simulators/places';
import { numberOf, relink, retell } from '@/tools/simulators/retell';
import type { Comment, World } from './world';

const CODE_OR_MENTION = /```[\s\S]*?```|`[^`]*`|(?<![\w@./-])@([a-z\d][\w-]*)(?![\w/-])/gi;

/** Opens a case as a pull request, under a policy by which a negative vote stops the merge. Gives each comment's new id. */
export function serveCase(azure: World, each: Case): { url: string; ids: Map<string, string> } {
  const { pull: source, discussions, votes } = retell(each);
  const nameOf = (actor: Actor | null): string =>
    azure.identity(actor?.handle ?? 'Imported user', !actor ? 'imp' : actor.kind === 'person' ? 'aad' : 'svc').name;
  azure.repository('Sample Project/cases', { minimumReviewers: 1 });
  const pull = azure.pull('Sample Project/cases', { ...source, author: nameOf(source.author) });

  const ids = new Map<string, string>();
  const links = new Map<string, string>();
  const written: Comment[] = [];
  for (const { path, place, resolved, comments } of discussions) {
    const anchor = anchorAt(pull.branch, path, place);
    const thread = { id: ++azure.lastThread, path, anchor, status: resolved ? 'fixed' : 'active', comments: [] };
    pull.threads.push(thread);
    for (const [index, comment] of comments.entries()) {
      written.push(pull.reply(thread, nameOf(comment.author), comment.body, comment.sentAt));
      ids.set(numberOf(comment), `${thread.id}|${index + 1}`);
      links.set(numberOf(comment), `${pull.url}?discussionId=${thread.id}`);
    }
  }
  for (const comment of written) {
    comment.content = relink(comment.content, links).replace(CODE_OR_MENTION, (text, login) =>
      login ? azure.mention(login) : text,
    );
  }
  for (const { author, outcome, sentAt } of votes) pull.vote(nameOf(author), outcome === 'approved' ? 10 : -5, sentAt);
  // Asking again means resetting the vote.
  for (const { handle, id } of source.requestedReviewers)
    pull.reviewer(handle, { vote: 0, required: source.gate.requiredReviewers.includes(id) });
  return { url: pull.url, ids };
}
