import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { judge } from '@/lib/features/radar/engine/judge';
import { contextOf, verdictOf } from '@/tests/support/conversation';
import { actorNamed, toPullRequest } from '@/tools/cases/cases';
import { NGRAM } from '@/tools/cases/classifiers';
import { readExamples } from '@/tools/cases/examples';

const RUNS = { seed: 4, numRuns: 250 };
const PEOPLE = ['author', 'rev1', 'rev2', 'rev3'];
// Renaming changes only mentions, so the conversations that name somebody without an `@` are left out.
const examples = (await readExamples('training/examples'))
  .map((example) => example.case)
  .filter(({ comments }) => comments.every(({ body }) => !/(?<!@)\b(?:author|rev\d)/i.test(body)));

/** Several of the made-up conversations as one pull request, so that they get in each other's way. */
const conversation = fc.array(fc.constantFrom(...examples), { minLength: 1, maxLength: 4 }).map((parts) => {
  const shifted = parts.flatMap(({ comments }, part) =>
    comments.map((comment) => ({
      ...comment,
      id: comment.id + part * 100,
      thread: comment.thread && comment.thread + part * 100,
      createdAt: new Date(Date.parse(comment.createdAt) + part * 60 * 60_000).toISOString(),
    })),
  );
  return { ...parts[0], comments: shifted.sort((a, b) => a.createdAt.localeCompare(b.createdAt)) };
});

function verdictsOf(each, people = PEOPLE) {
  return people.map((login) =>
    verdictOf(toPullRequest(each), [actorNamed(login)]).requests.map((request) => {
      const { commentId, closure, doubt, expected, direction, blocking } = request;
      return { commentId, closure, doubt, expected, direction, proof: blocking?.proof };
    }),
  );
}

it('draws conversations in which there is something to get wrong', () => {
  const requests = fc.sample(conversation, { ...RUNS, numRuns: 60 }).flatMap((each) => verdictsOf(each).flat());
  expect(requests.filter(({ closure }) => closure).length).toBeGreaterThan(20);
  expect(requests.filter(({ closure }) => !closure).length).toBeGreaterThan(20);
});

it('judging only what is open gives the open requests of the whole verdict', () => {
  const team = { id: 'sample/core', handle: 'sample/core', mention: 'sample/core', name: null, kind: 'team' };
  fc.assert(
    fc.property(conversation, fc.constantFrom(...PEOPLE), fc.subarray([team]), (each, login, teams) => {
      const asked = [
        { ...toPullRequest(each), requestedReviewers: teams },
        contextOf([actorNamed(login)], [], teams),
        NGRAM,
      ];
      const whole = judge(...asked);
      expect(judge(...asked, { openOnly: true })).toEqual({
        ...whole,
        requests: whole.requests.filter(({ closure }) => !closure),
      });
    }),
    RUNS,
  );
});

it("a bot's comment never changes the verdict on anybody else's", () => {
  const bot = fc.constantFrom({ author: 'helper', authorType: 'Bot' }, { author: 'sample-ci', authorType: 'User' });
  const words = fc.constantFrom(...examples.flatMap(({ comments }) => comments.map(({ body }) => body)));
  const where = fc.constantFrom('issue-comment', 'review', 'review-comment');
  fc.assert(
    fc.property(conversation, bot, words, where, fc.nat(), (each, who, body, kind, place) => {
      const at = place % each.comments.length;
      const { thread, path, createdAt } = each.comments[at];
      const added = { id: 9999, kind, ...who, body, createdAt, state: 'APPROVED', thread: thread ?? 9999, path };
      const after = verdictsOf({ ...each, comments: each.comments.toSpliced(at + 1, 0, added) });
      const isDoubtedForName = ({ doubt }) => who.authorType === 'User' && doubt === 'automation-name';
      expect(after.map((requests) => requests.filter((request) => !isDoubtedForName(request)))).toEqual(
        verdictsOf(each),
      );
    }),
    RUNS,
  );
});

it('line ends never change a verdict', () => {
  fc.assert(
    fc.property(conversation, fc.constantFrom('\r\n', '\r'), fc.boolean(), (each, end, trailing) => {
      const comments = each.comments.map((comment) => ({
        ...comment,
        body: comment.body.replaceAll('\n', end) + (trailing && comment.body ? end : ''),
      }));
      expect(verdictsOf({ ...each, comments })).toEqual(verdictsOf(each));
    }),
    RUNS,
  );
});

it('renaming people never changes a verdict', () => {
  const logins = [
    'will',
    'Nit',
    'please-do',
    'x',
    'ACK',
    'a1b2c3d4',
    'die',
    'review',
    'kim_77',
    'o.sample',
    'thanks',
    'NOT',
  ];
  fc.assert(
    fc.property(conversation, fc.shuffledSubarray(logins, { minLength: 4 }), (each, names) => {
      // The shape of a stranger's handle does count, since it may be code.
      const takingPart = ['author', ...each.pr.requestedReviewers, ...each.comments.map(({ author }) => author)];
      const mentioned = each.comments.flatMap(({ body }) => body.match(/(?<=@)rev\d/g) ?? []);
      fc.pre(mentioned.every((login) => takingPart.includes(login)));
      const rename = (login) => names[PEOPLE.indexOf(login)];
      const renamed = {
        ...each,
        pr: { ...each.pr, author: rename('author'), requestedReviewers: each.pr.requestedReviewers.map(rename) },
        comments: each.comments.map((comment) => ({
          ...comment,
          author: rename(comment.author),
          body: comment.body.replace(/(?<=@)(?:author|rev\d)\b/g, rename),
        })),
      };
      expect(verdictsOf(renamed, names.slice(0, 4))).toEqual(verdictsOf(each));
    }),
    RUNS,
  );
});

it('a resolved thread never has an item, sure or not', () => {
  fc.assert(
    fc.property(conversation, fc.nat(), (each, pick) => {
      const threads = [...new Set(each.comments.flatMap(({ thread }) => thread ?? []))];
      fc.pre(threads.length > 0);
      const thread = threads[pick % threads.length];
      const inside = each.comments
        .filter((comment) => comment.thread === thread)
        .map(({ id }) => `review-comment|${id}`);
      const open = verdictsOf({ ...each, resolvedThreads: [thread] })
        .flat()
        .filter(({ closure }) => !closure);
      expect(open.filter(({ commentId }) => inside.includes(commentId))).toEqual([]);
    }),
    RUNS,
  );
});

describe('promises and sent requests', () => {
  const verdictFor = (each, login) => verdictOf(toPullRequest(each), [actorNamed(login)]);
  const ownItemsIn = ({ promises = [], sentRequests = [] }) => [...promises, ...sentRequests];
  const commentOf = (each, { commentId }) => each.comments.find(({ id }) => commentId.endsWith(`|${id}`));
  const holds = (property) => fc.assert(fc.property(conversation, fc.constantFrom(...PEOPLE), property), RUNS);

  it('are common in the conversations that are drawn', () => {
    const verdicts = fc
      .sample(conversation, RUNS)
      .flatMap((each) => ['author', 'rev1'].map((login) => verdictFor(each, login)));
    const sent = verdicts.flatMap(({ sentRequests = [] }) => sentRequests);
    expect(verdicts.filter(({ promises }) => promises).length).toBeGreaterThan(5);
    expect(sent.filter(({ answer }) => answer).length).toBeGreaterThan(20);
    expect(sent.filter(({ answer }) => !answer).length).toBeGreaterThan(20);
  });

  it('are the viewer’s own comments, with keys of their own, and at most one of each to a thread', () =>
    holds((each, login) => {
      const verdict = verdictFor(each, login);
      const keys = [...verdict.requests, ...ownItemsIn(verdict)].map(({ key }) => key);
      expect(new Set(keys).size).toBe(keys.length);
      for (const list of [verdict.promises ?? [], verdict.sentRequests ?? []]) {
        const comments = list.map((item) => commentOf(each, item));
        expect(comments.filter(({ author }) => author !== login)).toEqual([]);
        expect(new Set(comments.map(({ thread, id }) => thread ?? `top ${id}`)).size).toBe(list.length);
      }
    }));

  it('never wait for the viewer, or have an answer that is the viewer’s or awaits them', () =>
    holds((each, login) => {
      const { requests, sentRequests = [] } = verdictFor(each, login);
      const awaiting = requests.flatMap(({ closure, doubt, commentId }) => (closure || doubt ? [] : commentId));
      for (const { askedOf, answer } of sentRequests) {
        expect([...askedOf.map(({ handle }) => handle), answer?.by]).not.toContain(login);
        expect(awaiting).not.toContain(answer?.commentId);
      }
    }));

  it('are never in a resolved thread', () =>
    holds((each, login) => {
      const resolved = { ...each, resolvedThreads: each.comments.flatMap(({ thread }) => thread ?? []) };
      expect(ownItemsIn(verdictFor(resolved, login)).filter((item) => commentOf(each, item).thread)).toEqual([]);
    }));

  it('are not changed by a bot’s reply', () =>
    holds((each, login) => {
      const replies = each.comments.flatMap((comment) => [
        comment,
        { ...comment, id: comment.id + 5000, author: 'helper', authorType: 'Bot', body: 'Done, I will merge it.' },
      ]);
      expect(ownItemsIn(verdictFor({ ...each, comments: replies }, login))).toEqual(
        ownItemsIn(verdictFor(each, login)),
      );
    }));
});
