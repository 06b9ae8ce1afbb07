// An answer that has drifted costs the detail that it is about. What cannot be done without is a named problem.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { driftsOf } from '@/tests/support/drift';
import { DAY, NOW, readAt, readerOf, startGitHub } from '@/tests/support/forges';
import { hasSharedData, NEEDS_SHARED_DATA, shared } from '@/tests/support/shared';

const isEnum = (field, value) => field.endsWith('__typename') || (typeof value === 'string' && /^[A-Z_]+$/.test(value));

/** The fields of a pull request that say what was written and by whom, or whose it is. */
const ESSENTIAL = new RegExp(
  `^(?:|${[
    String.raw`(?:comments|reviews|assignees|reviewThreads(?:\.nodes\.\*\.comments)?)(?:\.nodes(?:\.\*)?)?`,
    String.raw`(?:comments|reviews|reviewThreads\.nodes\.\*\.comments)\.nodes\.\*\.(?:body|author(?:\.id|\.login)?)`,
    String.raw`(?:reviewThreads\.nodes\.\*\.)?comments\.nodes\.\*\.createdAt`,
    String.raw`author(?:\.id|\.login)?|assignees\.nodes\.\*\.(?:id|login)`,
  ].join('|')})$`,
);

function wordsOf({ comments, reviews, threads }, withAuthors) {
  return [...comments, ...reviews, ...threads.flatMap((thread) => thread.comments)]
    .filter(({ body }) => body)
    .map(({ body, author }) => (withAuthors ? `${author?.id} ${author?.kind}: ${body}` : body));
}

/** Either everything that was written is there, or the drift was in an essential field and the pull request is named. */
function expectNothingLost({ value, problem }, whole, { field, kind, label }, prefix) {
  const inPull = field.replace(prefix, '');
  if (problem) {
    expect(inPull, label).toMatch(ESSENTIAL);
    expect(problem, label).toMatchObject({ cause: 'unreadable', subject: { kind: 'pull-request' } });
    return;
  }
  // A null author is how GitHub shows a deleted account.
  const withAuthors = !(kind === 'null' && field.endsWith('.author'));
  expect(value, label).not.toBeNull();
  expect(wordsOf(value, withAuthors), label).toEqual(wordsOf(whole, withAuthors));
}

/** Runs a read as it is, and gives each drift of the answers to the request that is named, with the read's result. */
async function withEachDrift(github, name, read) {
  const handle = github.handle.bind(github);
  const replies = new Map();
  const keyOf = ({ url, body }) => `${url} ${body}`;
  let chosen: { body: unknown } | undefined;
  github.handle = async (incoming) => {
    if (!replies.has(keyOf(incoming))) {
      replies.set(keyOf(incoming), JSON.parse(JSON.stringify(await handle(incoming))));
      if (github.requests.at(-1).name === name) chosen ??= replies.get(keyOf(incoming));
    }
    return replies.get(keyOf(incoming));
  };
  const whole = await read();
  const results = [];
  for (const drift of driftsOf(chosen.body, isEnum)) {
    chosen.body = drift.body;
    results.push({ drift, result: await read().catch((error) => ({ thrown: error.reason ?? error })) });
  }
  expect(results.length).toBeGreaterThan(5);
  return { whole, results };
}

async function startBusy() {
  const { github } = await startGitHub();
  github.organisation('sample', { members: ['you'], publicMembers: ['you'] });
  const rules = { approvals: 1, codeOwners: true, checks: true };
  for (const name of ['sample/app', 'sample/site']) {
    github.repository(name, { protection: rules, ruleset: rules });
    const pull = github.pull(name, { author: 'kim' });
    pull.assign('alex');
    pull.label('bug');
    pull.markReady();
    pull.otherChecks.push({ name: 'lint', state: 'FAILURE', isRun: true });
    pull.comment('kim', '@you why?', { editedAt: NOW });
    pull.dismiss(pull.review('alex', 'APPROVED', 'One question.'));
    const review = pull.review('you', 'CHANGES_REQUESTED', 'Cap it.');
    pull.reply(
      pull.thread('you', 'Here.', { review, place: { startLine: 1, line: 2, after: 'a\nb\n' } }),
      'kim',
      'Is ten enough?',
    );
    pull.removeReviewer('alex');
    pull.requestReview('sample/core');
    pull.requestReview('you', { asCodeOwner: true });
    github.pull(name, { author: 'you', createdAt: NOW - 30 * DAY });
  }
  const reader = readerOf(github);
  const repositories = (await reader.findRepositories(['sample/app', 'sample/site'])).map(({ value }) => value);
  const scope = { repositories, involved: false, since: NOW - 7 * DAY, older: true };
  return { github, reader, scope };
}

async function readingsOf(reader, refs) {
  const readings = [];
  for await (const batch of reader.read(refs)) readings.push(...batch.map(({ reading }) => reading));
  return readings;
}

describe('the simulator’s answers', () => {
  async function startReading() {
    const { github, reader, scope } = await startBusy();
    const refs = (await reader.listOpen(scope)).pulls.filter(({ number }) => number === 1);
    return { github, read: () => readingsOf(reader, refs) };
  }

  it('lose no comment, and cost no other pull request', async () => {
    const { github, read } = await startReading();
    const { whole, results } = await withEachDrift(github, 'Conversations', read);
    for (const { drift, result } of results) {
      expect(result, drift.label).toHaveLength(2);
      for (const [index, reading] of result.entries()) {
        if (drift.path.length > 2 && drift.path[2] !== index) expect(reading, drift.label).toEqual(whole[index]);
        else expectNothingLost(reading, whole[index].value, drift, /^data(?:\.nodes(?:\.\*\.?)?)?/);
      }
    }
  });

  it('about a merge change nothing but the gate', async () => {
    const { github, read } = await startReading();
    const { whole, results } = await withEachDrift(github, 'MergeStates', read);
    const withoutGate = (readings) => readings.map(({ value }) => ({ ...value, gate: null }));
    for (const { drift, result } of results) expect(withoutGate(result), drift.label).toEqual(withoutGate(whole));
  });

  it.each(['OpenPulls', 'Search'])('to %s list every pull request, or name the gap', async (name) => {
    const { github, reader, scope } = await startBusy();
    const { whole, results } = await withEachDrift(github, name, () => reader.listOpen(scope));
    const urlsOf = ({ pulls }) => [...new Set(pulls.map(({ url }) => url))].sort();
    expect(urlsOf(whole)).toHaveLength(4);
    for (const { drift, result } of results) {
      expect(result.thrown, drift.label).toBeUndefined();
      if (!result.problems.length) expect(urlsOf(result), drift.label).toEqual(urlsOf(whole));
      else expect(drift.field).toMatch(/(?:data|s\d|nodes|\*|pullRequests|id|number|repository|nameWithOwner)$/);
      // A list may be lost whole, but one entry costs no other.
      if (/(?:pullRequests|s\d)\.nodes\.\*/.test(drift.field))
        expect(urlsOf(result).length, drift.label).toBeGreaterThanOrEqual(3);
    }
  });

  it('about teams cost no more than a team', async () => {
    const { github, reader } = await startBusy();
    for (const team of ['sample/core', 'sample/web']) github.teams.set(team, ['you']);
    github.parentTeams.set('sample/core', 'sample/all').set('sample/web', 'sample/all');
    const { results } = await withEachDrift(github, 'GET /user/teams', () => reader.identify());
    for (const { drift, result } of results) expect(result.teams?.length, drift.label).toBeGreaterThanOrEqual(2);
  });
});

it('does not take a list for whole when it lacks its page information and some of its entries', async () => {
  const { github } = await startGitHub();
  const pull = github.pull('sample/app', { author: 'you' });
  const thread = pull.thread('kim', 'Why?');
  for (let n = 0; n < 50; n++) pull.reply(thread, 'you', `Reply ${n}`);
  const handle = github.handle.bind(github);
  github.handle = async (incoming) => {
    const reply = await handle(incoming);
    reply.body.data.repository.pullRequest.reviewThreads.nodes[0].comments.pageInfo = null;
    return reply;
  };
  expect((await readAt(readerOf(github), pull)).problem).toMatchObject({ cause: 'unreadable' });
});

describe.skipIf(!hasSharedData)(`recorded responses (${NEEDS_SHARED_DATA})`, () => {
  it.each(['review-threads', 'changes-requested-rerequested', 'reviews-typenames'])(
    '%s loses no comment',
    async (name) => {
      const { github } = await startGitHub();
      const body = JSON.parse(readFileSync(shared(`facts/recorded/github/graphql-${name}.json`), 'utf8'));
      github.intercept = () => ({ body });
      const reader = readerOf(github);
      const { whole, results } = await withEachDrift(github, 'ConversationAt', () =>
        readAt(reader, { url: 'https://github.com/recorded/sample/pull/1' }),
      );
      // These were made by narrower queries. One of them asks for no threads, and none for a second sign of a person.
      const isNarrower = ({ field, kind }) =>
        (kind === 'missing' && field.endsWith('.reviewThreads')) || field.endsWith('author.__typename');
      // No list has named this pull request, so its id has to come from the answer.
      const prefix = /^data(?:\.repository(?:\.pullRequest(?:\.id$|\.)?)?)?/;
      for (const { drift, result } of results)
        if (!isNarrower(drift)) expectNothingLost(result, whole.value, drift, prefix);
    },
  );
});
