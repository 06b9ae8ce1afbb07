// On Azure DevOps and GitLab, an answer that has drifted costs the detail that it is about. What cannot be done without
// is a named problem of one pull request.
import { readFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { driftsOf } from '@/tests/support/drift';
import { DAY, NOW, readAt, readerOf, scanned, setUp, startAzureDevOps, startGitLab } from '@/tests/support/forges';
import { hasSharedData, NEEDS_SHARED_DATA, shared } from '@/tests/support/shared';

const isEnum = (field) => /(?:state|status|type|descriptor|\$value)$/i.test(field);

const endingIn = (...fields) => new RegExp(`(?:^|\\.)(?:${fields.join('|')})$`);
const WHOLE_LIST = /^value$/;
/** What says which pull request it is, and whose. */
const ESSENTIAL_TO_PULL = endingIn(
  String.raw`^(?:value\.)?\*|target`,
  String.raw`pullRequestId|creationDate|createdBy(?:\.id)?|repository(?:\.project)?(?:\.id|\.name)?`,
  String.raw`iid|project_id|web_url|created_at|author(?:\.id|\.username)?`,
);
/** What says what was written, when and by whom. */
const ESSENTIAL_TO_COMMENT = endingIn(
  String.raw`^value|^value\.\*(?:\.id)?|comments(?:\.\*(?:\.(?:id|content|publishedDate|author(?:\.id)?))?)?`,
  String.raw`^\*|notes(?:\.\*(?:\.(?:id|body|system|created_at|author(?:\.id|\.username)?))?)?`,
  // Without these, a deleted comment looks like one that has lost its text, and a person like a service.
  'isDeleted|author.uniqueName',
);

const wordsOf = ({ comments, threads }) =>
  [...comments, ...threads.flatMap((thread) => thread.comments)]
    .map(({ id, author, sentAt, body }) => `${id} ${author.id} ${author.kind} ${sentAt}: ${body}`)
    .sort();

/** Runs `read` as it is, then once for each drift of each answer whose path matches. Answers are replayed, for speed. */
async function eachDrift(paths, read, check) {
  const viaNetwork = fetch;
  const answers = new Map();
  vi.stubGlobal('fetch', async (url, init) => {
    if (!answers.has(url)) {
      const response = await viaNetwork(url, init);
      answers.set(url, { status: response.status, headers: response.headers, body: await response.json() });
    }
    return Response.json(answers.get(url).body, answers.get(url));
  });
  const whole = await read();
  let count = 0;
  for (const [url, answer] of [...answers].filter(([each]) => paths.test(new URL(each).pathname))) {
    const { body } = answer;
    for (const drift of driftsOf(body, isEnum)) {
      answer.body = drift.body;
      const label = `${drift.label} of ${url}`;
      check(await read().catch((error) => expect.fail(`${label} threw ${error}`)), whole, { ...drift, label });
      count++;
    }
    answer.body = body;
  }
  expect(count).toBeGreaterThan(0);
}

function losesNothing({ value, problem }, whole, { field, label, kind }) {
  if (problem) {
    expect(ESSENTIAL_TO_PULL.test(field) || ESSENTIAL_TO_COMMENT.test(field), label).toBe(true);
    expect(problem, label).toMatchObject({ cause: 'unreadable', subject: { kind: 'pull-request' } });
    return;
  }
  expect(value, label).not.toBeNull();
  // GitLab's own example has a note without a body, so such a note keeps its place, without words.
  if (kind === 'missing' && /notes\.\*\.body$/.test(field))
    expect(wordsOf(value), label).toHaveLength(wordsOf(whole.value).length);
  // A comment of the service's that no longer says so is kept, so there may be more.
  else if (/commentType$/.test(field))
    expect(wordsOf(value), label).toEqual(expect.arrayContaining(wordsOf(whole.value)));
  else expect(wordsOf(value), label).toEqual(wordsOf(whole.value));
  // A null author is how GitLab shows a deleted account.
  if (kind !== 'null' || field !== 'author') expect(value.author?.id, label).toBe(whole.value.author.id);
}

const urlsOf = ({ pulls }) => [...new Set(pulls.map(({ url }) => url))].sort();

function listsAll(listing, whole, { field, label }) {
  expect(urlsOf(whole).length).toBeGreaterThan(0);
  if (!listing.problems.length) return expect(urlsOf(listing), label).toEqual(urlsOf(whole));
  if (WHOLE_LIST.test(field)) return expect(listing.problems, label).toMatchObject([{ cause: 'unreadable' }]);
  expect(field, label).toMatch(ESSENTIAL_TO_PULL);
  expect(listing.problems, label).toMatchObject([{ cause: 'unreadable', subject: { kind: 'pull-request' } }]);
  expect(urlsOf(listing).length, label).toBeGreaterThanOrEqual(urlsOf(whole).length - 1);
}

async function busyAzure() {
  const forge = await startAzureDevOps();
  forge.repository('Shop/app', { minimumReviewers: 2, commentsResolved: true, build: 'rejected' });
  const pull = forge.pull('Shop/app', { author: 'you' });
  pull.labels.push('bug');
  pull.requestReview('Alex');
  pull.vote('Kim', -5);
  pull.push();
  pull.publish();
  pull.thread('Alex', `${forge.mention('you')} why?`);
  const thread = pull.thread('Kim', 'Cap it.', { path: 'a.ts', place: { startLine: 1, line: 2 } });
  pull.reply(thread, 'you', 'Is ten enough?');
  pull.reply(thread, 'Kim', 'Never mind.').deleted = true;
  forge.pull('Shop/app', { author: 'Kim' }).requestReview('you');
  return { forge, pull, name: 'Shop/app' };
}

async function busyGitLab() {
  const forge = await startGitLab();
  forge.project('shop/app', { rules: [{ approvals: 2, approvers: ['kim', 'alex'] }] });
  const pull = forge.pull('shop/app', { author: 'you' });
  pull.labels.push('bug');
  pull.assign('alex');
  pull.review('alex', 'approved');
  pull.review('kim', 'requested_changes');
  pull.thread('alex', '@you why?');
  const thread = pull.thread('kim', 'Cap it.', { path: 'a.ts', place: { startLine: 1, line: 2 } });
  pull.reply(thread, 'you', 'Is ten enough?');
  pull.push('you', { changing: [thread] });
  pull.draftReply(thread, 'you', 'Or twenty?');
  forge.pull('shop/app', { author: 'kim' }).thread('kim', '@you could you look?');
  return { forge, pull, name: 'shop/app' };
}

async function signedIn(forge) {
  const token = forge.token('you');
  const { user } = await readerOf(forge, token).identify();
  return () => readerOf(forge, token, { user });
}

describe.each([
  ['Azure DevOps', busyAzure],
  ['GitLab', busyGitLab],
])('the simulator of %s', (_forge, startBusy) => {
  it('loses no comment of a pull request', async () => {
    const { forge, pull } = await startBusy();
    const open = await signedIn(forge);
    await eachDrift(/./, () => readAt(open(), pull), losesNothing);
  });

  it.each([false, true])('lists every pull request, or names the one (wherever involved: %s)', async (involved) => {
    const { forge, name } = await startBusy();
    const open = await signedIn(forge);
    const [{ value: repository }] = await open().findRepositories([name]);
    const scope = { repositories: [repository], involved, since: NOW - 7 * DAY, older: true };
    const check = (listing, whole, drift) => {
      // That is how GitLab shows the to-do of a deleted merge request.
      if (drift.kind !== 'null' || drift.field !== '*.target') listsAll(listing, whole, drift);
    };
    await eachDrift(/./, () => open().listOpen(scope), check);
  });

  it('gives no all clear while an entry cannot be read, and lists the others', async () => {
    const { forge, name } = await startBusy();
    await setUp(forge, { typed: name });
    const handle = forge.handle.bind(forge);
    forge.handle = async (incoming) => {
      const reply = await handle(incoming);
      for (const entry of [reply.body?.value ?? reply.body].flat())
        if ((entry?.pullRequestId ?? entry?.iid) === 2) Object.assign(entry, { creationDate: null, created_at: null });
      return reply;
    };
    const { awaiting, health, snapshot } = await scanned();
    expect(awaiting.map(({ pull }) => pull.number)).toEqual([1]);
    expect(health.state).not.toBe('complete');
    expect(snapshot.scan.finished.problems).toMatchObject([{ subject: { name: expect.stringMatching(/app#2$/) } }]);
  });
});

it('names a merge request none of whose notes has a body', async () => {
  const { forge, pull } = await busyGitLab();
  for (const note of pull.discussions.flatMap(({ notes }) => notes)) note.body = undefined;
  expect((await readAt(readerOf(forge), pull)).problem).toMatchObject({ cause: 'unreadable' });
});

it('tells a person from a service by the sign-in name where the kind of descriptor does not', async () => {
  const azure = await startAzureDevOps();
  const pull = azure.pull('Shop/app', { author: 'you' });
  for (const kind of ['csp', 'aadsp', 'imp']) {
    azure.identity(kind, kind).email = `${kind}@example.com`;
    pull.thread(kind, 'Why?');
  }
  const { comments } = (await readAt(readerOf(azure), pull)).value;
  expect(comments.map(({ author }) => author.kind)).toEqual(['person', 'other', 'other']);
});

describe.skipIf(!hasSharedData)(`recorded responses (${NEEDS_SHARED_DATA})`, () => {
  const recorded = (file) => JSON.parse(readFileSync(shared(`facts/recorded/${file}.json`), 'utf8'));
  const asDiscussions = (notes) => notes.map((note) => ({ notes: [note] }));
  const asEvaluations = ({ value }) => ({ value: value.map((configuration) => ({ status: 'queued', configuration })) });

  it.each([
    ['azure-devops/threads-2016', /threads$/],
    ['azure-devops/threads-2023', /threads$/],
    ['azure-devops/thread-created', /threads$/, (thread) => ({ value: [thread] })],
    ['azure-devops/pull-request-with-vote', /pullrequests\/1$/],
    ['azure-devops/pull-request-required-reviewers', /pullrequests\/1$/],
    ['azure-devops/policy-configurations', /evaluations$/, asEvaluations],
    ['gitlab/merge-request', /merge_requests\/1$/],
    ['gitlab/discussions', /discussions$/],
    ['gitlab/notes-2024', /discussions$/, asDiscussions],
    ['gitlab/notes-system-and-resolved', /discussions$/, asDiscussions],
    ['gitlab/approvals', /approvals$/],
    ['gitlab/approval-state', /approval_state$/],
  ])('%s loses no comment', async (file, path, shape = (body) => body) => {
    const { forge, pull } = await (file.startsWith('gitlab') ? busyGitLab() : busyAzure());
    const open = await signedIn(forge);
    // A recorded pull request is in a repository that the simulator lacks.
    const others = /pull-request|merge-request/.test(file) ? { threads: { value: [] }, discussions: [] } : {};
    forge.intercept = ({ url: { pathname } }) => {
      if (path.test(pathname)) return { body: shape(recorded(file)) };
      const body = pathname.includes('/users/') ? { bot: false } : others[pathname.split('/').at(-1)];
      return body && { body };
    };
    await eachDrift(path, () => readAt(open(), pull), losesNothing);
  });

  it.each(['pull-requests-list', 'pull-requests-group-reviewer'])('%s loses no other pull request', async (file) => {
    const forge = await startAzureDevOps();
    forge.intercept = ({ name }) => ({
      body: name.endsWith('pullrequests') ? recorded(`azure-devops/${file}`) : { value: [] },
    });
    const reader = readerOf(forge);
    const scope = { repositories: [{ id: 'a', projectId: 'a', name: 'Shop' }], since: null };
    await eachDrift(/pullrequests$/, () => reader.listOpen(scope), listsAll);
  });

  it('connection-data needs no more than the user’s id', async () => {
    const forge = await startAzureDevOps();
    forge.intercept = ({ name }) =>
      name.endsWith('connectiondata') ? { body: recorded('azure-devops/connection-data') } : undefined;
    const reader = readerOf(forge);
    await eachDrift(
      /connectionData$/,
      () => reader.identify().catch(({ reason }) => reason),
      (result, whole, { field, label }) =>
        expect(result, label).toMatchObject(
          /^authenticatedUser(?:\.id)?$/.test(field) ? { cause: 'unreadable' } : { user: { id: whole.user.id } },
        ),
    );
  });
});
