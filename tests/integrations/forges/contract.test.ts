// The same conversation, served by each forge in its own way, gives the items that `evaluate` gives.
import { describe, expect, it } from 'vitest';
import { judge } from '@/lib/features/radar/engine/judge';
import { standingReview } from '@/lib/features/radar/engine/reviews';
import { explainComments } from '@/lib/features/radar/explain/explain';
import { testCaseOf } from '@/lib/features/radar/explain/test-case';
import { caseWith, contextOf, inline, review, top } from '@/tests/support/conversation';
import { pass, readAt, readerOf, startAzureDevOps, startGitHub, startGitLab } from '@/tests/support/forges';
import { hasSharedData, NEEDS_SHARED_DATA, shared } from '@/tests/support/shared';
import { actorNamed, readCases, toPullRequest } from '@/tools/cases/cases';
import { NGRAM } from '@/tools/cases/classifiers';
import { serveCase as serveOnAzureDevOps } from '@/tools/simulators/azure-devops/cases';
import { serveCase as serveOnGitHub } from '@/tools/simulators/github/cases';
import { serveCase as serveOnGitLab } from '@/tools/simulators/gitlab/cases';

const FORGES = {
  github: {
    start: async () => Object.assign((await startGitHub()).github, { pointsLeft: Infinity }),
    serve(github, each) {
      github.repositories.length = 0;
      const ids = new Map(each.comments.map(({ kind, id }) => [String(id), `${kind}|${id}`]));
      return { url: serveOnGitHub(github, each).url, ids };
    },
    idOf: (github, login) => `U_${github.user(login).number}`,
  },
  'azure-devops': {
    start: startAzureDevOps,
    serve: serveOnAzureDevOps,
    idOf: (azure, login) => azure.identity(login).id,
    askingAgainResetsVote: true,
    mentionsById: true,
  },
  gitlab: { start: startGitLab, serve: serveOnGitLab, idOf: (gitlab, login) => String(gitlab.user(login).id) },
};
const NAMES = Object.keys(FORGES);

const theirs = { author: 'kim' };
const OWN_CASES = [
  caseWith([
    inline('kim', 'The loop never ends.'),
    top('alex', 'The release is on Friday.'),
    top('robin', 'Is it flagged?'),
  ]),
  caseWith([inline('kim', 'Why?'), inline('you', 'Speed.'), inline('kim', 'How much faster?')]),
  caseWith(
    [top('kim', '@you is this final? cc @alex'), top('robot', '@you please rebase', { authorType: 'Bot' })],
    theirs,
  ),
  caseWith([review('kim', 'CHANGES_REQUESTED', 'The index is on the wrong column.'), inline(null, 'Why?')]),
  caseWith([review('you', 'CHANGES_REQUESTED', 'Cap it.'), top('kim', 'All feedback is addressed.')], theirs),
  caseWith([top('kim', 'Ready for review.')], { ...theirs, requested: ['you'], required: ['you'] }),
  caseWith([
    top('kim', 'Why?'),
    top('alex', 'When?'),
    top('you', 'On https://github.com/sample/app/pull/7#issuecomment-1: for speed.'),
  ]),
  caseWith([inline('kim', 'Why?'), inline('kim', 'When?', { thread: 'second' })], { resolved: ['first'] }),
].map((each, index) => ({ ...each, id: `own-${index}`, viewers: ['you', 'kim', 'alex'] }));

const itemsOf = (pull, viewer) =>
  judge(pull, contextOf([viewer]), NGRAM, { openOnly: true }).requests.filter(({ doubt }) => !doubt);

/** The same for every forge, so worked out once. */
const evaluated = new Map();
function evaluate(each, login) {
  const key = `${each.id} ${login}`;
  if (!evaluated.has(key)) evaluated.set(key, itemsOf(toPullRequest(each), actorNamed(login)));
  return evaluated.get(key);
}

/** Whether "Copy as a test case" gives a case on which the engine says what it said of the real thing. */
function copiesFaithfully(pull, user) {
  const copy = JSON.parse(testCaseOf(pull, explainComments(pull, contextOf([user]), NGRAM), [user]));
  const again = itemsOf(toPullRequest(copy), actorNamed(copy.viewers[0])).map(
    ({ commentId }) => commentId.split('|')[1],
  );
  return String(again.sort()) === String(copy.expected.map(({ id }) => id).sort());
}

async function differences(forge, cases) {
  const { start, serve, idOf, askingAgainResetsVote, mentionsById } = FORGES[forge];
  const simulator = await start();
  const reader = readerOf(simulator, simulator.token('observer'));
  const found = [];
  let items = 0;
  for (const [index, each] of cases.entries()) {
    const served = serve(simulator, each);
    // This reader is not paced, and a long list read in one instant would pass a forge's rate limit.
    pass(1000);
    const { value: pull } = await readAt(reader, served);
    // Copying costs more than all the rest, so the forges take the cases of a long list in turn.
    const isCopied = cases.length < 100 || NAMES[index % NAMES.length] === forge;
    for (const login of each.viewers) {
      const id = idOf(simulator, login);
      const user = { ...actorNamed(login), id, ...(mentionsById && { mention: id }) };
      // A vote that was reset no longer stops the merge, so there it is no proof.
      const isReset =
        askingAgainResetsVote &&
        each.pr.requestedReviewers.includes(login) &&
        standingReview(toPullRequest(each), [actorNamed(login)]);
      const wanted = evaluate(each, login).map(({ commentId, blocking }) => {
        const proof = isReset && blocking?.proof === 'changes-requested' ? undefined : blocking?.proof;
        return `${served.ids.get(commentId.split('|')[1])} ${proof}`;
      });
      const got = itemsOf(pull, user).map(({ commentId, blocking }) => `${commentId} ${blocking?.proof}`);
      if (String(got.sort()) !== String(wanted.sort())) found.push({ case: each.id, login, got, wanted });
      items += wanted.length;
      if (isCopied && login === (each.pr.author ?? login) && !copiesFaithfully(pull, user))
        found.push({ case: each.id, login, copy: 'differs' });
    }
  }
  return { found, items };
}

describe.each(NAMES)('%s', (forge) => {
  it('knows the user who signs in by the id that their comments carry', async () => {
    const { start, idOf, mentionsById } = FORGES[forge];
    const simulator = await start();
    const id = idOf(simulator, 'you');
    const mention = mentionsById ? id : 'you';
    expect((await readerOf(simulator).identify()).user).toMatchObject({ id, handle: 'you', mention, kind: 'person' });
  });

  it('gives the same items for our own cases', async () => {
    expect(await differences(forge, OWN_CASES)).toEqual({ found: [], items: 9 });
  });

  it.skipIf(!hasSharedData).each(['rules', 'labelled'])(
    `gives the same items for %s.jsonl (${NEEDS_SHARED_DATA})`,
    async (file) => {
      const { found, items } = await differences(forge, await readCases(shared(`conversations/${file}.jsonl`)));
      expect(found).toEqual([]);
      expect(items).toBeGreaterThanOrEqual(30);
    },
    180_000,
  );
});
