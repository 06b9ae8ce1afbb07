import { readFile } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import * as v from 'valibot';
import type { Actor, PullComment, PullRequest, Review } from '@/lib/core/types/conversation';
import { commentAnchor, commentId, pullUrl } from '@/lib/integrations/forges/github/urls';
import { parsePullAddress } from '@/lib/integrations/forges/urls';

const Time = v.pipe(
  v.string(),
  v.check((time) => !Number.isNaN(Date.parse(time)), 'Expected a time such as 2026-09-04T09:00:00Z'),
);
const Login = v.pipe(v.string(), v.trim());
const Id = v.union([v.number(), v.string()]);

const CaseComment = v.object({
  id: Id,
  kind: v.picklist(['issue-comment', 'review', 'review-comment']),
  author: v.nullable(Login),
  authorType: v.nullish(v.string()),
  createdAt: Time,
  body: v.string(),
  state: v.nullish(v.picklist(['APPROVED', 'CHANGES_REQUESTED', 'COMMENTED', 'DISMISSED', 'PENDING'])),
  thread: v.nullish(Id),
  review: v.nullish(Id),
  path: v.nullish(v.string()),
  topLevel: v.optional(v.boolean()),
  hidden: v.optional(v.boolean()),
});
export type CaseComment = v.InferOutput<typeof CaseComment>;

/** One pull request at one instant. `docs/evaluating.md` describes the format. */
const Case = v.object({
  id: Id,
  source: v.pipe(
    v.string(),
    v.check(
      (url) => URL.canParse(url) && parsePullAddress(url)?.forge === 'github',
      'Expected the URL of a pull request on GitHub',
    ),
  ),
  pr: v.object({
    title: v.string(),
    author: v.nullable(Login),
    authorType: v.nullish(v.string()),
    assignees: v.nullish(v.array(Login)),
    draft: v.boolean(),
    createdAt: Time,
    requestedReviewers: v.array(Login),
    requiredReviewers: v.optional(v.array(Login), []),
  }),
  viewers: v.array(Login),
  comments: v.array(CaseComment),
  resolvedThreads: v.optional(v.array(Id), []),
});
export type Case = v.InferOutput<typeof Case>;

const Label = v.object({ viewer: Login, id: Id, blocking: v.nullish(v.boolean()) });

/** A case with the items that should be listed, and those that may be. */
const LabelledCase = v.object({
  ...Case.entries,
  expected: v.array(Label),
  either: v.optional(v.array(Label), []),
  needsEncoder: v.optional(v.boolean()),
});
export type LabelledCase = v.InferOutput<typeof LabelledCase>;

export function readCases(file: string): Promise<Case[]> {
  return readEachLine(file, Case);
}

export function readLabelledCases(file: string): Promise<LabelledCase[]> {
  return readEachLine(file, LabelledCase);
}

async function readEachLine<Output>(file: string, schema: v.GenericSchema<unknown, Output>): Promise<Output[]> {
  const bytes = await readFile(file);
  const lines = new TextDecoder().decode(file.endsWith('.gz') ? gunzipSync(bytes) : bytes).split(/\r\n?|\n/);
  if (!lines.some((line) => line.trim())) throw new Error(`${file} is empty. It should have one case on each line.`);
  return lines.flatMap((line, index) => {
    if (!line.trim()) return [];
    const parsed = v.safeParse(v.pipe(v.string(), v.trim(), v.parseJson(), schema), line);
    if (parsed.success) return [parsed.output];
    const [issue] = parsed.issues;
    const place = [`${file}, line ${index + 1}`, v.getDotPath(issue)].filter(Boolean).join(', ');
    throw new Error(`${place}: ${issue.message}. Each line must be one case, as docs/evaluating.md describes.`);
  });
}

export function actorNamed(login: string, type: string | null = 'User'): Actor {
  const isPerson = type === 'User' || type === 'EnterpriseUserAccount';
  return { id: login.toLowerCase(), handle: login, mention: login, name: null, kind: isPerson ? 'person' : 'other' };
}

/** The logins of coding agents' apps on GitHub that could pass for people's. */
const AGENT_APPS = new Set(['claude', 'cursor']);

/** The type of the author's account or an assignee's. Most cases give types only on comments. */
export function accountTypeOf({ pr, comments }: Case, login: string): string {
  const isSame = (other: string | null): boolean => other?.toLowerCase() === login.toLowerCase();
  const stated = (isSame(pr.author) && pr.authorType) || comments.find(({ author }) => isSame(author))?.authorType;
  return stated ?? (AGENT_APPS.has(login.toLowerCase()) ? 'Bot' : 'User');
}

const OUTCOMES = {
  APPROVED: 'approved',
  CHANGES_REQUESTED: 'changes-requested',
  COMMENTED: 'commented',
  DISMISSED: 'dismissed',
} as const;

/** The pull request that a reader would hand to the engine, on a branch where requested changes stop the merge. */
export function toPullRequest(each: Case): PullRequest {
  const { id, source, pr, comments, resolvedThreads } = each;
  const address = parsePullAddress(source);
  if (!address) throw new Error(`${source} is not a pull request`);
  const { host, repositoryUrl, number } = address;
  const url = pullUrl(repositoryUrl, number);
  const reviewOf = (comment: CaseComment): CaseComment | undefined =>
    comments.find((other) => other.kind === 'review' && other.id === comment.review);
  const sent = comments.filter((comment) => (reviewOf(comment) ?? comment).state !== 'PENDING');

  const toComment = (comment: CaseComment): PullComment => ({
    id: commentId(comment.kind, comment.id),
    url: `${url}#${commentAnchor(commentId(comment.kind, comment.id))}`,
    author: comment.author === null ? null : actorNamed(comment.author, comment.authorType),
    body: comment.body,
    sentAt: Math.max(Date.parse(comment.createdAt), Date.parse((reviewOf(comment) ?? comment).createdAt)),
    editedAt: null,
    resolved: comment.hidden ?? false,
    reviewId: comment.review ? commentId('review', comment.review) : null,
  });
  const toReview = (review: CaseComment): Review[] =>
    review.state === 'PENDING'
      ? []
      : [{ ...toComment(review), outcome: OUTCOMES[review.state ?? 'COMMENTED'], counts: true }];
  const inline = sent.filter(({ kind }) => kind === 'review-comment');
  const threadOf = (comment: CaseComment): string | number => comment.thread ?? comment.id;

  const name = new URL(repositoryUrl).pathname.slice(1);
  return {
    id: String(id),
    repository: { forge: 'github', host, site: `https://${host}`, id: name, name, url: repositoryUrl },
    number,
    url,
    title: pr.title,
    author: pr.author === null ? null : actorNamed(pr.author, accountTypeOf(each, pr.author)),
    assignees: pr.assignees?.map((login) => actorNamed(login, accountTypeOf(each, login))),
    draft: pr.draft,
    createdAt: Date.parse(pr.createdAt),
    revision: null,
    comments: sent.filter(({ kind }) => kind === 'issue-comment').map(toComment),
    reviews: sent.filter(({ kind }) => kind === 'review').flatMap(toReview),
    threads: [...new Set(inline.map(threadOf))].map((thread) => {
      const members = inline.filter((comment) => threadOf(comment) === thread);
      return {
        path: members[0]?.topLevel ? null : (members[0]?.path ?? ''),
        resolved: resolvedThreads.includes(thread),
        comments: members.map(toComment),
      };
    }),
    requestedReviewers: pr.requestedReviewers.map((login) => actorNamed(login)),
    gate: {
      rulesUnread: false,
      changesRequestedBlocks: true,
      requiredReviewers: pr.requiredReviewers.map((login) => actorNamed(login).id),
      approvalsRequired: 1,
      threadsMustBeResolved: false,
      blockedOtherwise: false,
    },
  };
}
