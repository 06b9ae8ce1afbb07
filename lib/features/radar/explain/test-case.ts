import type { PersonSetting } from '@/lib/core/settings/types';
import type { PullComment, PullRequest } from '@/lib/core/types/conversation';
import { sha256Hex } from '@/lib/core/utils/hash';
import { readDiscussion } from '@/lib/features/radar/engine/discussion';
import type { Viewer } from '@/lib/features/radar/engine/types';
import { findLinkedComment } from './explain';
import { pseudonymsFor, VIEWER } from './pseudonyms';
import type { Explanation } from './types';

// The case format has one style of link, whichever forge the conversation came from.
const EXAMPLE_PULL_URL = 'https://github.com/example/example/pull/1';
const COMMENT_ANCHORS = {
  'issue-comment': 'issuecomment-',
  review: 'pullrequestreview-',
  'review-comment': 'discussion_r',
};

/** Matches a URL, a `git@` address, the target of a relative Markdown link, or an e-mail address. */
const URL_OR_EMAIL =
  /(?:\b(?:[a-z]{2,8}:\/\/|www\.|git@)|(?<=\]\()\/)[^\s<>()`]*[^\s<>()`.,;:!?'"*_~]|[\p{L}\d_.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/giu;
const CODE_BLOCK_OR_SPAN = /(```[\s\S]*?```|`[^`\n]+`)/;
const GITHUB_REVIEW_STATES = {
  approved: 'APPROVED',
  'changes-requested': 'CHANGES_REQUESTED',
  commented: 'COMMENTED',
  dismissed: 'DISMISSED',
};

/**
 * The conversation as one line of the case format (docs/evaluating.md), with names, addresses, paths and the title
 * replaced. `expected` holds what the engine lists now and `either` what it is not sure of, for the person who reports
 * the bug to correct.
 */
export function testCaseOf(
  pull: PullRequest,
  explanations: Explanation[],
  viewer: Viewer,
  people: PersonSetting[] = [],
): string {
  const pseudonyms = pseudonymsFor(pull, explanations, viewer);
  const { owners } = readDiscussion(pull, viewer, people);
  const isByBot = pull.author !== null && !owners.includes(pull.author);
  const numbers = new Map(explanations.map(({ comment }, index) => [comment.id, index + 1]));
  const numberOf = (comment: PullComment | undefined): number => numbers.get(comment?.id ?? '') ?? 0;
  const kindOf = ({ thread, outcome }: Explanation) =>
    thread ? 'review-comment' : outcome ? 'review' : 'issue-comment';
  const paths = [...new Set(pull.threads.map(({ path }) => path))];
  const timeOf = (instant: number): string => new Date(instant).toISOString();

  // A link to one of the comments can be what answers a request, so the replacement has to lead to the same comment.
  const replaceAddress = (address: string): string => {
    const isUrl = /[/:]|^www/i.test(address);
    if (!isUrl) return 'somebody@example.com';
    const number = numberOf(findLinkedComment(address, explanations));
    const target = explanations[number - 1];
    return target ? `${EXAMPLE_PULL_URL}#${COMMENT_ANCHORS[kindOf(target)]}${number}` : 'https://example.com/';
  };
  const replaceNames = (text: string): string =>
    paths
      .reduce<string>((rest, path, index) => (path ? rest.replaceAll(path, `file-${index + 1}`) : rest), text)
      .replaceAll(pull.repository.name, 'example/example')
      .split(CODE_BLOCK_OR_SPAN)
      // The odd parts are code, which is left as it is.
      .map((part, index) => (index % 2 ? part : pseudonyms.anonymise(part)))
      .join('');
  const anonymise = (text: string): string => {
    const addresses = text.match(URL_OR_EMAIL) ?? [];
    return text
      .split(URL_OR_EMAIL)
      .map((between, index) => replaceNames(between) + (addresses[index] ? replaceAddress(addresses[index]) : ''))
      .join('');
  };

  const comments = explanations.map((each) => {
    const { comment, thread, outcome, reason } = each;
    return {
      id: numberOf(comment),
      kind: kindOf(each),
      author: comment.author && pseudonyms.of(comment.author),
      authorType: reason?.startsWith('automation') ? 'Bot' : 'User',
      createdAt: timeOf(comment.sentAt),
      body: anonymise(comment.text ?? comment.body),
      ...(outcome && { state: GITHUB_REVIEW_STATES[outcome] }),
      ...(comment.resolved && { hidden: true }),
      ...(thread && { thread: numberOf(thread.comments[0]), review: numbers.get(comment.reviewId ?? '') ?? null }),
      ...(thread && (thread.path === null ? { topLevel: true } : { path: `file-${paths.indexOf(thread.path) + 1}` })),
    };
  });
  const open = explanations.filter(({ request }) => request && !request.closure && !request.team);
  const itemOf = ({ comment }: Explanation) => ({ viewer: VIEWER, id: numberOf(comment) });
  return JSON.stringify({
    // Cases from many reports end up in one file.
    id: `report-${sha256Hex(JSON.stringify(comments)).slice(0, 8)}`,
    source: EXAMPLE_PULL_URL,
    now: comments.at(-1)?.createdAt ?? timeOf(pull.createdAt),
    pr: {
      title: 'A pull request',
      body: '',
      author: pull.author && pseudonyms.of(pull.author),
      ...(isByBot && { authorType: 'Bot', assignees: owners.map(pseudonyms.of) }),
      draft: pull.draft,
      createdAt: timeOf(pull.createdAt),
      requestedReviewers: pull.requestedReviewers.filter(({ kind }) => kind === 'person').map(pseudonyms.of),
      requiredReviewers: viewer.some(({ id }) => pull.gate.requiredReviewers.includes(id)) ? [VIEWER] : [],
    },
    viewers: [VIEWER],
    comments,
    resolvedThreads: pull.threads.filter(({ resolved }) => resolved).map((thread) => numberOf(thread.comments[0])),
    expected: open.flatMap((each) =>
      each.request?.doubt ? [] : { ...itemOf(each), blocking: Boolean(each.request?.blocking) },
    ),
    either: open.filter(({ request }) => request?.doubt).map(itemOf),
  });
}
