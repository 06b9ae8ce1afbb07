import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { ENTRY, stateWith } from '@/tests/core/backup/files';
import { dumpDatabase } from '@/tests/support/stored';
import { addServices } from '@/tools/driver/channels';
import { connect, openSection } from '@/tools/driver/radar';
import { SECRETS } from '@/tools/simulators/channels';
import { expect, marksOn, test } from './support/radar';
import { expectAccessible } from './support/screens';

async function choose(settings, text) {
  const chooser = settings.waitForEvent('filechooser');
  await settings.getByRole('button', { name: /Import a file|Restore a backup/ }).click();
  await (await chooser).setFiles({ name: 'chosen.json', mimeType: 'application/json', buffer: Buffer.from(text) });
}

async function download(settings, name) {
  await openSection(settings, 'data');
  const saved = settings.waitForEvent('download');
  await settings.getByRole('button', { name }).click();
  return readFileSync(await (await saved).path(), 'utf8');
}

// Erasing is held against a true first installation.
test.use({ ownBrowser: true });

test('a state comes in before any account, and a backup outlives erasing everything', async ({ forges, radar }) => {
  const { github, enterprise } = forges;
  const { settings } = radar;
  const panel = settings.getByRole('region', { name: 'Your data' });
  const pending = settings.getByRole('region', { name: 'Imported, not scanned yet' });
  const browserState = () =>
    settings.evaluate(async () => ({
      title: await chrome.action.getTitle({}),
      badge: await chrome.action.getBadgeText({}),
      alarms: (await chrome.alarms.getAll()).map(({ name, periodInMinutes }) => [name, periodInMinutes]),
      alerts: await chrome.notifications.getAll(),
      scripts: await chrome.scripting.getRegisteredContentScripts(),
      origins: (await chrome.permissions.getAll()).origins,
      page: document.body.textContent,
    }));
  await settings.getByRole('button', { name: 'Restore a backup' }).waitFor();
  await expect.poll(async () => (await browserState()).alarms).toHaveLength(1);
  const firstInstall = await browserState();

  const pull = github.pull('sample/app', { author: 'you' });
  const reported = pull.comment('kim', 'Why is this needed?');
  github.pull('sample/app', { author: 'you' }).thread('kim', 'When?');
  const contentHash = `sha256:${createHash('sha256').update('Why is this needed?').digest('hex')}`;
  const state = stateWith({
    repositories: ['sample/app', 'sample/gone'].map((repository) => ({ provider: 'github', repository })),
    reported: { [`github|${pull.url}|issue-comment|${reported.number}`]: { ...ENTRY, contentHash } },
  });

  await choose(settings, '{\n  "version": 1\n  "reported": {}\n}');
  await expect(settings.getByRole('alert')).toContainText(/chosen.json was not imported.*line 3 column 3/);
  await choose(settings, `\uFEFF${JSON.stringify(state, null, 2).replaceAll('\n', '\r\n')}`);
  await expect(settings.getByText('Imported 2 repositories and 1 reported item.')).toBeVisible();
  await expect(pending).toContainText('sample/app needs an account on github.com');
  expect(JSON.parse(await download(settings, 'Export state.json'))).toEqual(state);

  const token = github.token('you').value;
  await connect(settings, { token });
  await expect.poll(radar.badge).toBe('2');
  await expect(pending.getByRole('listitem')).toHaveText([/^sample\/gone not found so far/]);
  await expectAccessible(settings, 'transfer-1');
  const popup = await radar.openPopup();
  await expect(popup.getByRole('button', { name: 'New 1' })).toBeVisible();
  await popup.close();

  enterprise.repository('sample/tools');
  await radar.add({ address: enterprise.host, token: enterprise.token('you').value }, enterprise.host, [
    'sample/tools',
  ]);
  await openSection(settings, 'scans');
  await settings.getByLabel('Scan every').selectOption('10');
  await expect.poll(browserState).toMatchObject({ alarms: [['scan', 10]], scripts: [{}] });
  const page = await radar.open(pull.url);
  await expect(marksOn(page)).toHaveCount(1);
  await settings.bringToFront();
  await addServices(radar, 'Slack webhook');
  await settings.getByLabel('Send what is new at set times').check();
  await expect.poll(async () => (await browserState()).alarms).toHaveLength(2);
  const backup = await download(settings, 'Save a backup');
  expect(backup).not.toContain(token);

  await panel.getByRole('button', { name: 'Erase everything…' }).click();
  await expectAccessible(settings, 'transfer-2');
  await settings.evaluate(() =>
    chrome.notifications.create('sample', {
      type: 'basic',
      iconUrl: '/icon/128.png',
      title: 'Sample',
      message: 'Sample',
      requireInteraction: true,
    }),
  );
  await settings.evaluate(
    () =>
      new Promise((held) =>
        navigator.locks.request('scan', () => new Promise((endScan) => held(void Object.assign(window, { endScan })))),
      ),
  );
  await settings.getByRole('dialog').getByRole('button', { name: 'Erase everything' }).click();
  await expect.poll(() => settings.evaluate(async () => (await navigator.locks.query()).pending)).not.toEqual([]);
  expect((await settings.evaluate(dumpDatabase, 'pr-feedback-radar')).stores.secrets.records).toHaveLength(3);
  await settings.evaluate(() => window.endScan());
  await expect(panel).toContainText('Everything has been erased.');
  await settings.goto(new URL('/options.html', settings.url()).href);
  await expect.poll(browserState).toEqual(firstInstall);
  await expect(marksOn(page)).toHaveCount(0);
  const { stores } = await settings.evaluate(dumpDatabase, 'pr-feedback-radar');
  expect(Object.values(stores).flatMap(({ records }) => records)).toEqual([]);

  await choose(settings, backup);
  const finish = settings.getByRole('region', { name: 'Finish restoring' });
  await expect(finish.getByRole('listitem')).toHaveCount(4);
  await expectAccessible(settings, 'transfer-3');
  await finish
    .getByRole('listitem')
    .filter({ hasText: 'github.com, as you' })
    .getByRole('button', { name: 'Connect' })
    .click();
  await finish.getByLabel('Token', { exact: true }).fill(token);
  await expectAccessible(settings, 'transfer-4');
  await finish.locator('form').getByRole('button', { name: 'Connect' }).click();
  await expect.poll(radar.badge).toBe('2');
  await expect.poll(async () => (await browserState()).alarms).toEqual([['scan', 10]]);
  await finish.getByRole('button', { name: 'Skip' }).click();
  await finish.getByRole('link', { name: 'Under Digest and channels' }).click();
  const webhook = settings.getByRole('region', { name: 'Slack webhook' });
  await webhook.getByRole('button', { name: 'Change' }).click();
  await webhook.getByLabel('Webhook address').fill(SECRETS['slack-webhook']);
  await webhook.getByRole('button', { name: 'Save' }).click();
  await settings.getByRole('link', { name: 'Finish restoring' }).click();
  await finish.getByRole('button', { name: 'Switch on' }).click();
  await expect(finish).toHaveCount(0);
  await expect(settings.getByLabel('Send what is new at set times')).toBeChecked();
  await expect(settings.getByLabel('Scan every')).toHaveValue('10');
  await pending.getByRole('button', { name: 'Remove sample/gone' }).click();
  await expect(pending).toHaveCount(0);
});
