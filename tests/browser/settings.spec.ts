import { dumpDatabase } from '@/tests/support/stored';
import { addChannel } from '@/tools/driver/channels';
import { addModel } from '@/tools/driver/model';
import { connect, openSection, saveRepositories } from '@/tools/driver/radar';
import { switchTool } from '@/tools/driver/tools';
import { SECRETS } from '@/tools/simulators/channels';
import { expect } from './support/radar';
import { expectAccessible } from './support/screens';
import { test } from './support/services';

const recordsOf = async (page, store) =>
  (await page.evaluate(dumpDatabase, 'pr-feedback-radar')).stores[store].records.map(({ value }) => value);
const stored = (page) => expect.poll(async () => (await recordsOf(page, 'settings'))[0]);
const button = (within, name) => within.getByRole('button', { name, exact: true });
const region = (page, name) => page.getByRole('region', { name, exact: true });
const addSlack = (radar) =>
  addChannel(radar, 'Slack bot', 'slack.com', {
    'Bot token': SECRETS['slack-bot'],
    'Channel or member ID': '#general',
  });

/** Puts records, each with its key if it needs one, straight into a store, and reloads the page. */
async function overwrite(page, store, records) {
  await page.evaluate(
    async ([store, records]) => {
      const db = await new Promise((resolve) => {
        indexedDB.open('pr-feedback-radar').onsuccess = ({ target }) => resolve(target.result);
      });
      const tx = db.transaction(store, 'readwrite');
      for (const record of records) tx.objectStore(store).put(...record);
      await new Promise((resolve) => tx.addEventListener('complete', resolve));
      db.close();
    },
    [store, records],
  );
  await page.reload();
}

test.beforeEach(async ({ github, radar }) => {
  const pull = github.pull('sample/app', { author: 'you' });
  for (const asker of ['alex', 'kim', 'noor']) pull.thread(asker, 'Why?');
  github.pull('sample/docs', { author: 'you' });
  github.pull('sample/shop', { author: 'you' });
  await radar.setUp(['sample/app']);
});

test('a link to the settings finds their tab, and leads to the accounts without losing what is typed', async ({
  radar,
}) => {
  const { settings } = radar;
  const names = settings.getByLabel('Other names that people call you');
  await settings.getByRole('link', { name: 'People' }).click();
  await expect(settings.getByRole('heading', { level: 1 })).toBeFocused();
  await expect(region(settings, 'github.com')).toBeHidden();
  await names.fill('Sammy');
  const dashboard = await radar.openDashboard();
  const tabCount = radar.context.pages().length;
  for (const _press of ['from another section', 'from the accounts']) {
    await button(dashboard, 'Settings').click();
    await expect(region(settings, 'github.com')).toBeVisible();
  }
  await settings.goBack();
  await expect(names).toBeVisible();
  await expect(names).toHaveValue('Sammy');
  expect(radar.context.pages()).toHaveLength(tabCount);

  await openSection(settings, 'channels');
  await expect(region(settings, 'Review backlog')).toBeHidden();
  await switchTool(settings, 'Backlog');
  await expect(region(settings, 'Review backlog')).toBeVisible();
});

test('arrow keys save nothing on their way through a list', async ({ radar: { settings } }) => {
  const press = async (...keys) => {
    for (const key of keys) await settings.keyboard.press(key);
  };
  await openSection(settings, 'people');
  await settings.getByLabel('Ignore an account as automation').focus();
  await press('ArrowDown', 'ArrowDown');
  await expect(settings.getByLabel('Ignore an account as automation').locator(':checked')).toHaveText(/^kim/);
  await expectAccessible(settings, 'ignore');
  await press('Tab', 'Enter');
  await stored(settings).toMatchObject({ people: [{ handle: 'kim' }] });

  await openSection(settings, 'scans');
  await settings.getByLabel('Pull requests opened').focus();
  await press('ArrowDown', 'ArrowDown', 'ArrowDown');
  await expect(settings.getByText('Not saved yet. Press Enter')).toBeVisible();
  await stored(settings).not.toHaveProperty('windowDays');
  await press('ArrowUp', 'Enter');
  await stored(settings).toMatchObject({ windowDays: 30 });
  await press('ArrowUp', 'Escape');
  await expect(settings.getByLabel('Pull requests opened')).toHaveValue('30');
  await press('ArrowUp', 'Tab');
  await stored(settings).toMatchObject({ windowDays: 14 });
});

test('quiet hours show what is stored, or say that they do not', async ({ radar }) => {
  const { settings } = radar;
  const [from, until] = ['From', 'Until'].map((label) => settings.getByLabel(label, { exact: true }));
  await openSection(settings, 'scans');
  await settings.getByLabel('Use quiet hours').click();
  await from.fill('09:00');
  await expect(region(settings, 'Desktop alerts').getByRole('alert')).toContainText('two different times');
  await expectAccessible(settings, 'quiet-refused');
  await until.fill('12:00');
  await stored(settings).toMatchObject({ quietHours: { from: '09:00', to: '12:00' } });
  await from.press('ArrowLeft');
  await from.pressSequentially('1045');
  await stored(settings).toMatchObject({ quietHours: { from: '10:45', to: '12:00' } });

  const other = await radar.open(settings.url());
  await other.getByLabel('Until', { exact: true }).fill('13:00');
  await expect(until).toHaveValue('13:00');
  await settings.getByLabel('Use quiet hours').click();
  await expect(until).toHaveCount(0);
  await settings.getByLabel('Use quiet hours').click();
  await expect(until).toHaveValue('13:00');
});

test('the names of an imported backup are shown', async ({ radar: { settings } }) => {
  const names = settings.getByLabel('Other names that people call you');
  const saveNames = async (text, nicknames) => {
    await openSection(settings, 'people');
    await names.fill(text);
    await button(settings, 'Save names').click();
    await stored(settings).toMatchObject({ nicknames });
  };
  await saveNames('Sam', ['Sam']);
  await openSection(settings, 'data');
  const download = settings.waitForEvent('download');
  await settings.getByRole('button', { name: /backup/i }).click();
  const backup = await (await download).path();
  await saveNames('', []);
  await settings.locator('[type="file"]').setInputFiles(backup);
  await expect(names).toHaveValue('Sam');
});

test('a name that is typed on while it is being saved stays one name', async ({ radar: { settings } }) => {
  const names = settings.getByLabel('Other names that people call you');
  await openSection(settings, 'people');
  await names.fill('Al');
  await names.evaluate((field) => {
    field.form.requestSubmit();
    field.value = 'Alex';
    field.dispatchEvent(new Event('input', { bubbles: true }));
  });
  await stored(settings).toMatchObject({ nicknames: ['Al'] });
  await names.press('Enter');
  await stored(settings).toMatchObject({ nicknames: ['Alex'] });
});

test('open forms follow another tab, and keep what is being typed, in every section', async ({ radar }) => {
  const { settings } = radar;
  await addSlack(radar);
  await addModel(radar, 'anthropic');
  const other = await radar.open(settings.url());
  const names = (page) => page.getByLabel('Other names that people call you');
  const pressIn = async (page, section, panel, name) => {
    await openSection(page, section);
    await button(region(page, panel), name).click();
  };
  await openSection(settings, 'people');
  await names(settings).fill('Sammy');
  await openSection(settings, 'accounts');
  await region(settings, 'github.com').getByLabel('sample/docs').check();
  await pressIn(settings, 'channels', 'Slack bot', 'Change');
  await pressIn(settings, 'model', 'Model', 'Change');
  await settings.getByLabel('Input price').fill('7');

  await openSection(other, 'people');
  await names(other).fill('Sam');
  await button(other, 'Save names').click();
  await saveRepositories(other, ['sample/shop']);
  await pressIn(other, 'channels', 'Slack bot', 'Change');
  await other.getByLabel('Channel or member ID').fill('#reviews');
  await pressIn(other, 'channels', 'Slack bot', 'Save');
  await pressIn(other, 'model', 'Model', 'Change');
  await other.getByLabel('Monthly cap').fill('2');
  await pressIn(other, 'model', 'Model', 'Save');

  await expect(names(settings)).toHaveValue('Sam, Sammy');
  await expect(settings.getByLabel('Monthly cap')).toHaveValue('2');
  await openSection(settings, 'accounts');
  await expect(region(settings, 'github.com').getByLabel('sample/shop')).toBeChecked();
  await pressIn(settings, 'people', 'Your names', 'Save names');
  await pressIn(settings, 'accounts', 'github.com', 'Save and scan');
  await pressIn(settings, 'channels', 'Slack bot', 'Save');
  await pressIn(settings, 'model', 'Model', 'Save');
  await stored(settings).toMatchObject({
    nicknames: ['Sam', 'Sammy'],
    repositories: [{ name: 'sample/app' }, { name: 'sample/shop' }, { name: 'sample/docs' }],
    channels: { 'slack-bot': { to: '#reviews' } },
    model: { monthlyCap: 2, prices: { input: 7 } },
  });
});

test('removing a channel asks first, and the digest’s schedule waits for another', async ({ radar }) => {
  const { settings } = radar;
  const slack = await addSlack(radar);
  await addChannel(radar, 'Teams workflow', new URL(SECRETS.teams).hostname, { 'Workflow address': SECRETS.teams });
  await settings.getByLabel('Send what is new at set times').click();
  await settings.getByLabel('Time 1').fill('16:45');
  const digest = { channel: 'slack-bot', times: ['16:45'] };

  await button(slack, 'Remove').dblclick();
  const dialog = settings.getByRole('dialog');
  await expect(dialog).toContainText('This stops the scheduled digest.');
  await expectAccessible(settings, 'remove-channel');
  await settings.keyboard.press('Enter');
  await expect(dialog).toHaveCount(0);
  await button(slack, 'Remove').click();
  await button(dialog, 'Remove').click();
  await expect(button(slack, 'Set up')).toBeFocused();
  const notice = region(settings, 'Digest').getByRole('alert');
  await expect(notice).toContainText('“Slack bot” is not set up, so no digest is sent.');
  await stored(settings).toMatchObject({ digest });
  await settings.getByLabel('Send to').focus();
  await expectAccessible(settings, 'digest-stopped');

  await settings.getByLabel('Send to').selectOption('teams');
  await stored(settings).toMatchObject({ digest: { ...digest, channel: 'teams' } });
  await expect(notice).toHaveCount(0);
});

test('another user’s token waits for a yes, and users merged without one are asked about', async ({
  github,
  radar,
}) => {
  const { settings } = radar;
  const dialog = settings.getByRole('dialog');
  await connect(settings, { token: github.token('kim').value });
  await expect(dialog).toContainText(/@you.*@kim.*both you\?.*never listed.*another browser profile/);
  await expectAccessible(settings, 'identity-question');
  await button(dialog, 'Cancel').click();
  expect(await recordsOf(settings, 'accounts')).toHaveLength(1);
  await button(settings, 'Connect').click();
  await button(dialog, 'Both are mine').click();
  await expect(settings.getByText('Connected as')).toHaveCount(2);
  const question = settings.getByRole('alert').filter({ hasText: 'both you?' });
  await expect(question).toHaveCount(0);

  // Version 0.1.0 stored accounts without an answer.
  const accounts = await recordsOf(settings, 'accounts');
  await overwrite(
    settings,
    'accounts',
    accounts.map(({ ownUserIds: _, ...account }) => [account]),
  );
  await question.scrollIntoViewIfNeeded();
  await expectAccessible(settings, 'identity-notice');
  await button(question, 'Both are mine').click();
  await expect(question).toHaveCount(0);
});

test('each account on a site shows its own state, and Disconnect asks first', async ({ github, radar }) => {
  const { settings } = radar;
  await connect(settings, { token: github.token('you').value });
  const rows = region(settings, 'github.com').locator('.compact');
  const states = (...counts) =>
    expect
      .poll(() => Promise.all(['Connected as', 'Not connected'].map((hasText) => rows.filter({ hasText }).count())))
      .toEqual(counts);
  await states(2, 0);
  github.tokens.shift();
  await radar.scan();
  await states(1, 1);
  await expect(rows.filter({ hasText: 'Not connected' })).toContainText('does not accept the token');
  await expectAccessible(settings, 'revoked');
  github.tokens.shift();
  await radar.scan();
  await states(0, 2);

  await button(rows.first(), 'Disconnect').click();
  await button(settings.getByRole('dialog'), 'Disconnect').click();
  await states(0, 1);
});

test('a pull request that was removed as unreadable can be brought back', async ({ radar: { settings } }) => {
  const [saved] = await recordsOf(settings, 'settings');
  const doneWithout = [{ site: 'https://github.com', name: 'sample/app#1' }];
  await overwrite(settings, 'settings', [[{ ...saved, doneWithout }, 'settings']]);
  await button(settings.getByRole('listitem').filter({ hasText: 'sample/app#1' }), 'Undo').click();
  await stored(settings).toMatchObject({ doneWithout: [] });
});
