import { expect } from 'vitest';
import { readAt, readerOf, startAzureDevOps } from '@/tests/support/forges';
import { describeRecorded, standing } from '@/tests/support/recorded';

const ALEX = 'd6245f20-2af8-44f4-9451-8107cb2767db';
const ZEROED = '00000000-0000-0000-0000-000000000000';

/** Reads a pull request on which the routes that match are answered with recorded bodies, and the others are empty. */
async function readWith(bodies, reviewers = []) {
  const azure = await startAzureDevOps();
  const pull = azure.pull('Shop/app', { author: 'Kim' });
  pull.reviewers.push(
    ...reviewers.map(([id, vote]) => ({ identity: { id, name: 'Alex Example', kind: 'aad' }, vote })),
  );
  azure.intercept = ({ name }) => {
    const route = /(threads|evaluations|\d)$/.exec(name)[1].replace(/\d/, 'pull');
    return bodies[route] || route !== 'pull' ? { body: bodies[route] ?? { value: [] } } : undefined;
  };
  return (await readAt(readerOf(azure), pull)).value;
}

async function listWith(body) {
  const azure = Object.assign(await startAzureDevOps(), {
    intercept: ({ name }) => ({ body: name.endsWith('pullrequests') ? body : { value: [] } }),
  });
  const reader = readerOf(azure);
  const { pulls } = await reader.listOpen({ repositories: [{ id: 'a', projectId: 'a' }], since: null });
  const read = [];
  for await (const batch of reader.read(pulls)) read.push(...batch.map(({ reading }) => reading.value));
  return read;
}

describeRecorded('azure-devops', {
  async 'connection-data.json'(body) {
    const azure = Object.assign(await startAzureDevOps(), {
      intercept: ({ name }) => (name.endsWith('connectiondata') ? { body } : undefined),
    });
    expect((await readerOf(azure).identify()).user).toMatchObject({
      id: '11111111-1111-6111-a111-111111111111',
      name: 'Alex Example (Contoso)',
    });
  },
  async 'pull-requests-list.json'(body) {
    expect(await listWith(body)).toMatchObject([
      {
        number: 57,
        createdAt: Date.parse('2025-01-10T12:23:52.603Z'),
        author: { kind: 'person' },
        url: expect.stringMatching(/\/PullRequestLiveTest\/_git\/XVFjTPTE\/pullrequest\/57$/),
      },
    ]);
  },
  async 'pull-requests-group-reviewer.json'(body) {
    const reviewers = (await listWith(body)).map(({ requestedReviewers: [{ handle, kind }] }) => `${handle}: ${kind}`);
    expect(reviewers).toEqual(['Alex Example: person', 'Alex Example: person', '2016_10_31 Team: team']);
  },
  async 'pull-request-with-vote.json'(pull) {
    const read = await readWith({ pull });
    expect([standing(read), read.requestedReviewers]).toEqual([['Alex Example (Contoso) approved'], []]);
  },
  async 'pull-request-required-reviewers.json'(pull) {
    const { requestedReviewers, gate, draft } = await readWith({ pull });
    expect([requestedReviewers.length, gate.requiredReviewers.length, draft]).toEqual([4, 2, false]);
  },
  async 'threads-2016.json'(threads) {
    const pull = await readWith({ threads }, [[ALEX, 10]]);
    expect(pull.comments).toMatchObject([
      { id: '147|1', author: { id: ALEX, kind: 'person' }, editedAt: null, resolved: false },
    ]);
    expect(pull.threads).toMatchObject([{ path: 'new_feature.cpp', resolved: false, comments: [{ id: '148|1' }] }]);
    expect(pull.threads[0]).toMatchObject({ id: '148', line: 5 });
    expect(pull.threads[0].position).toEqual({
      side: 'new',
      startLine: 5,
      endLine: 5,
      columns: { start: 1, end: 13 },
      iterations: { first: 1, second: 2 },
    });
    expect(pull.reviews).toMatchObject([
      { outcome: 'approved', counts: true, sentAt: Date.parse('2016-11-01T16:30:36.58Z') },
    ]);
    expect(pull.pushes).toMatchObject([{ pusherId: ALEX }]);
  },
  async 'threads-2023.json'(threads) {
    const pull = await readWith({ threads }, [[ZEROED, 10]]);
    expect(pull.comments.map(({ body, editedAt }) => [body, editedAt])).toEqual([
      ['Comment 1', null],
      ['Comment 2', null],
    ]);
    expect(pull.reviews).toMatchObject([{ outcome: 'approved', sentAt: Date.parse('2023-01-07T01:20:26.543Z') }]);
  },
  async 'thread-created.json'(thread) {
    expect((await readWith({ threads: { value: [thread] } })).comments).toMatchObject([
      { id: '147|1', sentAt: Date.parse('2016-11-01T16:30:48.91Z') },
    ]);
  },
  async 'policy-configurations.json'({ value }) {
    // An evaluation carries one of these. The minimum and the build in this file are only recommended.
    const evaluations = { value: value.map((configuration) => ({ status: 'queued', configuration })) };
    const { gate } = await readWith({ evaluations }, [[ALEX, -5]]);
    expect(gate).toMatchObject({
      rulesUnread: false,
      changesRequestedBlocks: false,
      approvalsRequired: 0,
      blockedOtherwise: false,
    });
  },
  async 'iteration-changes.json'(body) {
    const azure = await startAzureDevOps();
    azure.intercept = ({ name }) => (name.endsWith('/changes') ? { body } : undefined);
    const reader = readerOf(azure);
    const { value: pull } = await readAt(reader, azure.pull('Shop/app', { author: 'Kim' }));
    expect((await reader.openChange(pull)).files).toEqual([
      { before: null, after: 'new_feature.cpp' },
      { before: null, after: 'new_feature.h' },
    ]);
  },
});
