import { parsePullAddress } from '@/lib/integrations/forges/urls';
import { accountTypeOf, type Case, type CaseComment } from '@/tools/cases/cases';
import { samplePlace } from '@/tools/simulators/sample-code';
import type { User } from './accounts';
import type { GitHubSimulator } from './index';
import type { Pull, Review, Thread } from './pull';

/** Opens a case as a pull request at its own address, on a branch where requested changes stop the merge. */
export function serveCase(github: GitHubSimulator, served: Case): Pull {
  const { source, pr, comments, resolvedThreads } = served;
  const address = parsePullAddress(source);
  if (!address) throw new Error(`${source} is not a pull request`);
  const repository = new URL(address.repositoryUrl).pathname.slice(1);
  github.repository(repository, { protection: { approvals: 1, codeOwners: true } });
  const { title, draft } = pr;
  const author = pr.author === null ? null : github.user(pr.author, { type: accountTypeOf(served, pr.author) });
  const pull = github.pull(repository, {
    number: address.number,
    title,
    author,
    draft,
    createdAt: Date.parse(pr.createdAt),
  });

  const authorOf = (comment: CaseComment): User | null =>
    comment.author === null ? null : github.user(comment.author, { type: comment.authorType ?? 'User' });
  const detailsOf = ({ id, createdAt }: CaseComment) => ({ number: Number(id), createdAt: Date.parse(createdAt) });

  const reviews = new Map<unknown, Review>();
  for (const each of comments.filter(({ kind }) => kind === 'review')) {
    reviews.set(each.id, pull.review(authorOf(each), each.state ?? 'COMMENTED', each.body, detailsOf(each)));
  }
  const threads = new Map<unknown, Thread>();
  for (const each of comments) {
    if (each.kind === 'issue-comment') pull.comment(authorOf(each), each.body, detailsOf(each));
    if (each.kind !== 'review-comment') continue;
    const id = each.thread ?? each.id;
    const thread = threads.get(id) ?? pull.openThread(each.path ?? undefined, samplePlace(each.id));
    threads.set(id, Object.assign(thread, { resolved: resolvedThreads.includes(id) }));
    pull.reply(thread, authorOf(each), each.body, { ...detailsOf(each), review: reviews.get(each.review) });
  }
  for (const login of pr.assignees ?? []) pull.assign(login);
  for (const login of pr.requestedReviewers)
    pull.requestReview(login, { asCodeOwner: pr.requiredReviewers.includes(login) });
  return pull;
}
