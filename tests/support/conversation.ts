// Short-hand for writing a conversation and asking the engine what awaits the viewer, `you`.
import { judge } from '@/lib/features/radar/engine/judge';
import { actorNamed, toPullRequest } from '@/tools/cases/cases';
import { NGRAM } from '@/tools/cases/classifiers';

export const top = (author, body, more = {}) => ({ kind: 'issue-comment', author, body, ...more });
export const inline = (author, body, more = {}) => ({
  kind: 'review-comment',
  author,
  body,
  path: 'src/sample.ts',
  thread: 'first',
  ...more,
});
export const review = (author, state, body = '') => ({ kind: 'review', author, state, body });

/** Comments are numbered from 1, a minute apart. */
export function caseWith(
  comments,
  { author = 'you', requested = [], required = [], assignees = [], resolved = [] } = {},
) {
  const start = Date.parse('2026-09-02T09:00:00Z');
  const at = (minutes) => new Date(start + minutes * 60_000).toISOString();
  return {
    id: 'sample',
    source: 'https://github.com/sample/app/pull/7',
    pr: {
      title: 'Sample',
      author,
      assignees,
      draft: false,
      createdAt: at(0),
      requestedReviewers: requested,
      requiredReviewers: required,
    },
    viewers: [],
    comments: comments.map((comment, index) => ({
      id: index + 1,
      authorType: 'User',
      createdAt: at(index + 1),
      ...comment,
    })),
    resolvedThreads: resolved,
  };
}

/** Spaces comments out, so that none is taken to be part of the same review as another. */
export const hoursApart = (comments) =>
  comments.map((comment, at) => ({ ...comment, createdAt: new Date(Date.UTC(2026, 8, 3, 3 * at)).toISOString() }));

export const pullWith = (comments, options) => toPullRequest(caseWith(comments, options));

export const VIEWER = { ...actorNamed('you'), name: 'Sam Sample' };

export const contextOf = (viewer = [VIEWER], people = [], teams = []) => ({ viewer, people, teams });

/** The n-gram model's verdict, with the closed requests. */
export const verdictOf = (pull, viewer = [VIEWER], people = [], teams = []) =>
  judge(pull, contextOf(viewer, people, teams), NGRAM);

/** Open and closed, without those in doubt. */
export function requestsOf(pull, people = [], viewer = [VIEWER]) {
  return verdictOf(pull, viewer, people).requests.filter(({ doubt }) => !doubt);
}

export const requestsIn = (comments, options) => requestsOf(pullWith(comments, options));

/** The numbers of the comments that await the viewer. */
export function awaiting(comments, options) {
  return requestsIn(comments, options)
    .filter(({ closure }) => !closure)
    .map(({ commentId }) => Number(commentId.split('|')[1]));
}
