import { hasSharedData, shared } from '@/tests/support/shared';
import { readLabelledCases } from '@/tools/cases/cases';
import { NGRAM } from '@/tools/cases/classifiers';
import { itemsOf } from '@/tools/cases/items';
import { launch } from '@/tools/driver/launch';
import { connect, openSection, saveRepositories, untilScanned } from '@/tools/driver/radar';
import { azureDevOpsStage } from '@/tools/simulators/azure-devops/stage';
import { gitHubStage } from '@/tools/simulators/github/stage';
import { gitLabStage } from '@/tools/simulators/gitlab/stage';
import { loseNextAnswer } from '@/tools/simulators/lost-answers';
import { samplePlace } from '@/tools/simulators/sample-code';
import { openProfile } from './support/browsers';
import { openAsContentScript } from './support/content-script';
import { expect, test } from './support/radar';
import { expectAccessible } from './support/screens';
import { wideUnless } from './support/wide';

test.use({ mayWrite: true });

const HOUR = 3_600_000;
const ANSWER = 'It follows the limit of the gateway.';
const COMMANDS = 'It is on purpose.\n/merge\n\n  /close\n\n```\n/approve\n```\n/usr/bin/env reads it.';

const STAGES = {
  GitHub: ({ github }) => gitHubStage(github),
  'Azure DevOps': ({ azure }) => azureDevOpsStage(azure),
  GitLab: ({ gitlab }) => gitLabStage(gitlab),
};

/** These tests are not about accuracy, so they take only what the engine lists without its conversation. */
function isListedAlone(each, { body, createdAt }) {
  const pr = { ...each.pr, author: 'you', authorType: 'User', requestedReviewers: [] };
  return ['issue-comment', 'review-comment'].every((kind) => {
    const comments = [{ id: 1, kind, author: 'kim', authorType: 'User', createdAt, body, thread: 1, path: 'a.ts' }];
    const [item] = itemsOf({ ...each, pr, viewers: ['you'], comments, resolvedThreads: [] }, NGRAM);
    return item && !item.doubt && !item.blocking;
  });
}

/** Questions that reviewers put to the authors of ten pull requests. */
async function tenQuestions() {
  if (!hasSharedData)
    return Array.from({ length: 10 }, (_, n) => ({ title: `Sample ${n}`, body: `Why is the limit ${n} here?` }));
  const cases = await readLabelledCases(shared('conversations/labelled.jsonl'));
  const questions = cases.flatMap((labelled) => {
    const { pr, comments, expected } = labelled;
    const isAsked = ({ id }) => expected.some((label) => label.id === id && label.viewer === pr.author);
    const found = comments.find((each) => isAsked(each) && /^[A-Z][^@]{20,300}\?$/.test(each.body));
    return found && isListedAlone(labelled, found) ? { title: pr.title, body: found.body, path: found.path } : [];
  });
  return questions.slice(0, 10);
}

function ask(stage, repository, { title, body, path }, { hoursAgo = 1, topLevel = false } = {}) {
  const pull = stage.open(repository, { author: 'you', title, createdAt: Date.now() - 48 * HOUR });
  const at = Date.now() - hoursAgo * HOUR;
  const thread = topLevel ? undefined : pull.openThread(path ?? 'src/limit.ts', samplePlace(hoursAgo));
  if (thread) thread.reply('kim', body, at);
  else pull.comment('kim', body, at);
  return { pull, thread };
}

/** What the simulator holds of a pull request: the user's comments, and whether a thread is resolved. */
function heldBy({ forge, simulator }, url) {
  const pulls = simulator.mergeRequests ?? simulator.pulls ?? simulator.repositories.flatMap((each) => each.pulls);
  const pull = pulls.find((each) => each.url === url);
  const threads = pull.discussions ?? pull.threads;
  const comments = [...(pull.comments ?? []), ...threads.flatMap((thread) => thread.notes ?? thread.comments)];
  const nameField = { github: 'login', gitlab: 'username', 'azure-devops': 'name' }[forge];
  return {
    bodies: comments.filter(({ author }) => author[nameField] === 'you').map((each) => each.body ?? each.content),
    resolved: threads.some(({ resolved, status }) => resolved || status === 'fixed'),
  };
}

function inboxIn(page) {
  const box = page.getByRole('region', { name: 'Reply', exact: true });
  const field = box.getByRole('textbox');
  return {
    page,
    box,
    field,
    rows: page.locator('.report a.item'),
    current: page.locator('.report [aria-current="true"]'),
    status: page.locator('footer [role="status"]'),
    async type(text) {
      await box.waitFor();
      await page.keyboard.press('r');
      await expect(field).toBeFocused();
      await page.keyboard.type(text);
    },
  };
}

for (const [name, stageOf] of Object.entries(STAGES)) {
  const source = hasSharedData ? 'real' : 'made-up (without the third-party test data)';
  const title = `ten ${source} requests on ${name} go to zero by keyboard`;
  test(title, wideUnless(name === 'GitHub'), async ({ forges, radar }) => {
    const stage = stageOf(forges);
    const { forge, simulator, site } = stage;
    const plans = [
      'read-only',
      'lost answer',
      'top level',
      'commands',
      forge === 'github' ? 'pending review' : 'reply',
      forge === 'azure-devops' ? 'resolve' : 'locked',
      'reply and resolve',
      'top level, lost answer',
      'reply',
      'resolve',
    ];
    const asks = (await tenQuestions()).map((question, index) => {
      const plan = plans[index];
      const repository = plan === 'locked' ? 'sample/other' : 'sample/app';
      const details = { hoursAgo: 20 - index, topLevel: plan.startsWith('top level') };
      return { plan, ...ask(stage, repository, question, details) };
    });
    const review = forge === 'github' && simulator.repository('sample/app').pulls[4].review('you', 'PENDING');
    if (forge === 'github') simulator.repository('sample/other', { readers: ['you'] });
    if (forge === 'gitlab') simulator.project('sample/other', { isForeign: true });
    if (forge !== 'azure-devops') asks[5].pull.setLocked(true);

    const account = { forge, address: forge === 'azure-devops' ? site : undefined };
    const repositories = forge === 'azure-devops' ? ['sample/app'] : ['sample/app', 'sample/other'];
    await radar.add({ ...account, token: stage.token('you', 'read').value }, site, repositories);
    const inbox = inboxIn(await radar.openDashboard());
    const { page, box, field, rows, current, status } = inbox;
    const { keyboard } = page;
    await page.setViewportSize({ width: 1440, height: 900 });
    await expect(rows).toHaveCount(10);
    const goTo = async ({ url }) => {
      for (let steps = 0; steps < 10; steps++) await keyboard.press('k');
      while (!(await current.getAttribute('data-key')).includes(`${url}|`)) await keyboard.press('j');
    };

    await test.step('a read-only token', async () => {
      await goTo(asks[0].pull);
      const need = { github: 'Pull requests: Read and write', gitlab: 'scope “api”' }[forge] ?? 'Threads: Read & write';
      // Only GitLab tells beforehand what such a token may do.
      if (forge === 'gitlab') await expect(box).toContainText(need);
      await inbox.type(ANSWER);
      await keyboard.press('Control+Enter');
      await expect(status).toContainText('Your token cannot write here.');
      if (forge === 'gitlab') await keyboard.press('Escape');
      await goTo(asks[0].pull);
      await expect(box).toContainText(need);
      await expect(field).toHaveValue(ANSWER);
      await expectAccessible(page, `reply-read-only-${forge}`);
      await connect(radar.settings, { ...account, token: stage.token('you', 'write').value });
      await expect(box.getByRole('button', { name: 'Check again' })).toHaveCount(0);
      await page.bringToFront();
    });

    for (const [index, { plan, pull }] of asks.entries()) {
      await test.step(plan, async () => {
        // Each time, the next request has been selected by itself.
        await expect(current).toHaveAttribute('data-key', new RegExp(`/${pull.url.split('/').at(-1)}\\|`));
        if (plan.includes('lost answer')) void loseNextAnswer(simulator);
        if (plan === 'locked') await expect(box).toContainText('This conversation is locked.');
        if (plan === 'pending review') await expect(box).toContainText('You have a pending review');
        const resolvesOnly = plan === 'resolve' || plan === 'locked';
        if (resolvesOnly) await box.getByRole('button', { name: 'Resolve' }).waitFor();
        else await inbox.type(plan === 'read-only' ? '' : plan === 'commands' ? COMMANDS : ANSWER);
        if (plan === 'top level' && forge !== 'azure-devops') {
          await expect(box.locator('blockquote')).toBeVisible();
          await expectAccessible(page, `reply-top-level-${forge}`);
        }
        if (plan === 'pending review') {
          await keyboard.press('Control+Enter');
          await expect(status).toContainText('You have a pending review');
          expect([review.state, heldBy(stage, pull.url).bodies]).toEqual(['PENDING', []]);
          review.state = 'COMMENTED';
          for (const key of ['Shift+Tab', 'Enter']) await keyboard.press(key);
          await expect(box).not.toContainText('pending review');
          await inbox.type('');
        }
        const resolves = plan === 'reply and resolve';
        await keyboard.press(resolvesOnly ? 'Shift+R' : resolves ? 'Control+Shift+Enter' : 'Control+Enter');
        await expect(rows).toHaveCount(9 - index);
        await expect(status).toHaveText(resolvesOnly ? 'Resolved' : resolves ? 'Replied and resolved' : 'Replied');
      });
    }

    await radar.scan();
    await expect.poll(radar.badge).toBe('');
    await expect(rows).toHaveCount(0);
    const quoted = forge === 'azure-devops' ? ANSWER : expect.stringMatching(`^> .+\n\n@kim ${ANSWER}$`);
    const harmless = 'It is on purpose.\n\\/merge\n\n  \\/close\n\n ```\n /approve\n```\n/usr/bin/env reads it.';
    const bodiesOf = (plan) => {
      if (plan === 'resolve' || plan === 'locked') return [];
      if (plan === 'commands') return [forge === 'gitlab' ? harmless : COMMANDS];
      return [plan.startsWith('top level') ? quoted : ANSWER];
    };
    expect(asks.map(({ pull }) => heldBy(stage, pull.url))).toEqual(
      plans.map((plan) => ({ bodies: bodiesOf(plan), resolved: /resolve|locked/.test(plan) })),
    );
  });
}

const QUESTION = { title: 'Limit the uploads', body: 'Why is the limit so low here?' };

test('a draft survives a closed page and a restart, and a press a closed page', async ({ github, network }, info) => {
  const stage = gitHubStage(github);
  const { pull } = ask(stage, 'sample/app', QUESTION);
  const profile = info.outputPath('profile');
  const before = await openProfile(network, profile);
  await connect(before.settings, { token: github.token('you').value });
  await saveRepositories(before.settings, ['sample/app']);
  await untilScanned(before.settings);
  await before.settings.goto(before.pageUrl('dashboard'));
  await before.context.newPage();
  await inboxIn(before.settings).type(ANSWER);
  await before.settings.close();
  await before.context.close();

  const after = await launch({ headless: true, args: network.browserArgs, profile, asItWas: true });
  const inbox = inboxIn(await after.context.newPage());
  await inbox.page.goto(after.pageUrl('dashboard'));
  await expect(inbox.field).toHaveValue(ANSWER);
  await expect(inbox.current).toContainText('Draft reply');
  await inbox.type('');
  await inbox.page.keyboard.press('Control+Enter');
  await inbox.page.close();
  await expect.poll(() => heldBy(stage, pull.url).bodies).toEqual([ANSWER]);
  await after.context.close();
});

test('two tabs, a double press and a killed worker post one reply', async ({ github, radar }) => {
  const stage = gitHubStage(github);
  const { pull } = ask(stage, 'sample/app', QUESTION);
  await radar.setUp();
  const one = inboxIn(await radar.openDashboard());
  await one.type(ANSWER);
  await one.page.keyboard.press('Escape');
  const other = inboxIn(await radar.openDashboard());
  await expect(other.field).toHaveValue(ANSWER);
  await Promise.all([one.type(''), other.type('')]);

  const stored = new Promise((resolve) => {
    github.beforeReply = ({ isWrite }) => isWrite && new Promise(resolve);
  });
  await Promise.all([one, other, one].map(({ page }) => page.keyboard.press('Control+Enter')));
  await stored;
  await expect(other.rows).toHaveCount(0);
  // The pages wake the worker again at once, so it is never seen stopped.
  const session = await radar.context.newCDPSession(one.page);
  await session.send('ServiceWorker.enable');
  await session.send('ServiceWorker.stopAllWorkers');
  await expect.poll(() => Promise.all([one, other].map(({ status }) => status.textContent()))).toContain('Replied');
  expect(heldBy(stage, pull.url).bodies).toEqual([ANSWER]);
  await expect(one.page.getByRole('region', { name: 'Unsent drafts' })).toHaveCount(0);
});

test('a draft follows its thread, and stays in sight when that is resolved', async ({ github, radar }) => {
  const stage = gitHubStage(github);
  const { pull, thread } = ask(stage, 'sample/app', QUESTION);
  await radar.setUp();
  const inbox = inboxIn(await radar.openDashboard());
  const { page, box, field, current } = inbox;
  await page.setViewportSize({ width: 420, height: 800 });
  await current.click();
  await expectAccessible(page, 'reply-closed-narrow');
  const text = 'It is the **gateway’s** `limit`.';
  await inbox.type(text);
  await box.getByRole('button', { name: 'Preview' }).click();
  await expect(box.locator('strong')).toHaveText('gateway’s');
  await expectAccessible(page, 'reply-preview-narrow');

  thread.reply('kim', 'Actually, could you remove the limit altogether?');
  await box.getByRole('button', { name: 'Reply and resolve' }).click();
  await expect(current).toContainText('Check your reply');
  await current.click();
  await expect(box).toContainText('There is a new or edited comment.');
  await expect(field).toHaveValue(text);
  await expectAccessible(page, 'reply-failed-narrow');
  await box.getByRole('button', { name: 'Dismiss' }).click();

  thread.setResolved(true);
  await radar.scan();
  const orphans = page.getByRole('region', { name: 'Unsent drafts' });
  await expect(orphans.getByRole('textbox')).toHaveValue(text);
  await expectAccessible(page, 'reply-orphan-narrow');
  await orphans.getByRole('button', { name: 'Discard' }).click();
  await expect(orphans).toHaveCount(0);
  expect(heldBy(stage, pull.url).bodies).toEqual([]);
});

test('a reply goes out as the chosen user, and only once it is short enough', async ({ github, radar }) => {
  const stage = gitHubStage(github);
  ask(stage, 'sample/app', QUESTION);
  await radar.setUp();
  await connect(radar.settings, { token: github.token('you-at-work').value });
  await radar.settings.getByRole('button', { name: 'Both are mine' }).click();
  const inbox = inboxIn(await radar.openDashboard());
  const { page, box, field, status } = inbox;
  await inbox.type(ANSWER);
  const author = box.getByLabel('Reply as');
  await expect(author.locator('option:checked')).toHaveText('you');
  await author.selectOption('you-at-work');
  await page.reload();
  await expect(author.locator('option:checked')).toHaveText('you-at-work');

  await inbox.type('');
  await field.fill('a'.repeat(65_538));
  await field.press('Control+Enter');
  for (const place of [box, status]) await expect(place).toContainText('2 characters longer than GitHub allows');
  await field.fill(ANSWER);
  await field.press('Control+Enter');
  await expect(status).toHaveText('Replied');
  const [, ...replies] = github.repositories[0].pulls[0].threads[0].comments;
  expect(replies).toMatchObject([{ author: { login: 'you-at-work' }, body: ANSWER }]);
});

test('a reminder is only drafted, and the request goes on waiting once it is sent', async ({ github, radar }) => {
  const stage = gitHubStage(github);
  const pull = stage.open('sample/app', { author: 'kim', createdAt: Date.now() - 48 * HOUR });
  pull.openThread('src/limit.ts').reply('you', 'Could you add a test for the empty case?', Date.now() - 24 * HOUR);
  await radar.setUp();
  const inbox = inboxIn(await radar.openDashboard());
  await inbox.page.locator('.inbox').waitFor();
  await inbox.page.keyboard.press('4');
  await inbox.type('');
  await expect(inbox.field).toHaveValue(/^@kim Could you take a look/);
  await inbox.page.keyboard.press('Escape');
  await expect(inbox.field).toHaveValue('');
  await inbox.page.reload();
  const remind = inbox.box.getByRole('button', { name: 'Remind' });
  await expect(remind).toBeVisible();
  await expect(inbox.current).not.toContainText('Draft reply');
  await expectAccessible(inbox.page, 'reply-remind');

  await remind.click();
  await expect(inbox.field).toBeFocused();
  await expect(inbox.field).toHaveValue(/^@kim Could you take a look/);
  expect(github.requests.filter(({ isWrite }) => isWrite)).toEqual([]);
  await inbox.page.keyboard.press('Control+Enter');
  await expect(inbox.status).toHaveText('Replied');
  await expect(inbox.rows).toHaveCount(1);
  expect(heldBy(stage, pull.url).bodies).toHaveLength(2);

  await inbox.type('!');
  await inbox.page.keyboard.press('Escape');
  await expect(inbox.current).toContainText('Draft reply');
});

test('the box says that a token was made read-only, and leads to one that can reply', async ({ github, radar }) => {
  const stage = gitHubStage(github);
  ask(stage, 'sample/app', QUESTION);
  const { settings, context } = radar;
  const follow = async (link) => (await Promise.all([context.waitForEvent('page'), link.click()]))[0];
  await (await follow(settings.getByRole('link', { name: /read-only token/ }))).close();
  await radar.setUp(['sample/app'], stage.token('you', 'read'));
  const { page, box, status, type } = inboxIn(await radar.openDashboard());
  await type('');
  await expect(box).toContainText('You made your token read-only');
  await expectAccessible(page, 'reply-hint');
  await page.keyboard.type(ANSWER);
  await page.keyboard.press('Control+Enter');
  await expect(box.getByRole('alert')).toContainText(/Pull requests: Read and write.*Contents: Read and write/);
  await expectAccessible(page, 'reply-refused');

  const form = await follow(box.getByRole('link', { name: 'Replace token' }));
  await expect(form.getByRole('link', { name: /can reply/ })).toBeFocused();
  await expectAccessible(form, 'replace-token');
  await form
    .getByLabel('Token', { exact: true })
    .fill(github.token('you', { scopes: null, permissions: ['contents', 'comments'] }).value);
  await form.getByRole('button', { name: 'Connect', exact: true }).click();
  await expect(form).toHaveURL(/#accounts$/);
  await expect(box).toContainText('Your token needs “Pull requests: Read and write”');
  await expect(box.getByRole('alert')).toContainText('Your token was refused at the time. Try again.');
  await type('');
  await page.setViewportSize({ width: 420, height: 800 });
  await expectAccessible(page, 'reply-hint-narrow');

  await openSection(settings, 'accounts');
  await settings.getByRole('button', { name: 'Pause' }).click();
  await page.setViewportSize({ width: 1440, height: 900 });
  await expect(box).toContainText('The account that would reply is paused.');
  await expect(box.getByRole('button', { name: 'Check again' })).toHaveCount(0);
  await expectAccessible(page, 'reply-paused');
  await settings.getByRole('button', { name: 'Resume' }).click();
  await box.getByRole('button', { name: 'Reply', exact: true }).click();
  await expect(status).toHaveText('Replied');
});

test('a content script cannot have a reply sent', async ({ github, radar }) => {
  const { pull } = ask(gitHubStage(github), 'sample/app', QUESTION);
  await radar.setUp();
  const inbox = inboxIn(await radar.openDashboard());
  // The page's own message is taken, so that it is known to be well formed.
  await inbox.page.evaluate(() => {
    chrome.runtime.sendMessage = async (message) => message.type === 'send-reply' && Object.assign(window, { message });
    IDBObjectStore.prototype.put = () => {};
  });
  await inbox.box.waitFor();
  await inbox.page.keyboard.press('Shift+R');
  const message = await (await inbox.page.waitForFunction(() => window.message)).jsonValue();
  const isResolved = () => heldBy(gitHubStage(github), pull.url).resolved;
  const sendMessage = (each) => chrome.runtime.sendMessage(each);
  await (await openAsContentScript(radar, pull.url)).run(sendMessage, message);
  expect(isResolved()).toBe(false);
  await radar.settings.evaluate(sendMessage, message);
  expect(isResolved()).toBe(true);
});
