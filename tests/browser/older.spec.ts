import { connect, openSection, readReport, saveRepositories, untilScanned } from '@/tools/driver/radar';
import { expect, test } from './support/radar';
import { expectAccessible, watchAlerts } from './support/screens';

const DAY = 86_400_000;
const daysAgo = (days) => ({ createdAt: Date.now() - days * DAY });

test('nobody who waits on an older pull request is hidden, unless one setting says so', async ({ github, radar }) => {
  const own = github.pull('sample/app', { author: 'you', title: 'Retry failed payments', ...daysAgo(8) });
  const others = github.pull('sample/app', { author: 'alex', title: 'Split the checkout form', ...daysAgo(20) });
  github.pull('sample/app', { author: 'you', ...daysAgo(40) }).comment('kim', 'Why is this needed?', daysAgo(30));
  await radar.setUp();
  const popup = await radar.openPopup();
  await expect(popup.getByText('Not counted: 1 older request.')).toBeVisible();
  await expectAccessible(popup, 'older-empty');

  const alerts = await watchAlerts(radar);
  own.comment('kim', 'Which queue should it use? I am blocked until you answer.');
  others.comment('alex', '@you can you confirm the field names?');
  await radar.scan();
  expect([await radar.badge(), await radar.badgeIsRed(), (await alerts.raised()).length]).toEqual(['2', true, 2]);
  await popup.getByRole('button', { name: /^New/ }).click();
  await expect(popup.getByRole('main')).toContainText('2 older pull requests with feedback awaiting your response');
  await expect(popup.getByText('No new human PR feedback')).toHaveCount(0);
  await expectAccessible(popup, 'older-new');

  github.pull('sample/app', { author: 'you', title: 'Log slow queries' }).comment('kim', 'Why 200 ms?');
  await radar.scan();
  await popup.getByRole('button', { name: /^Awaiting/ }).click();
  await expect
    .poll(() => readReport(popup))
    .toMatchObject({
      countLine: '1 pull request with feedback awaiting your response, plus 2 older',
      groups: [
        { heading: 'Older pull requests - you are blocking someone' },
        { heading: 'Response needed' },
        { heading: 'Older pull requests' },
      ],
    });
  await expectAccessible(popup, 'older-full');

  await popup.getByRole('button', { name: 'Older 1' }).click();
  await expect(popup.locator('.quote')).toHaveText(['Why is this needed?']);

  await openSection(radar.settings, 'scans');
  await radar.settings.getByLabel('Count requests on older pull requests').uncheck();
  await expect.poll(radar.badge).toBe('1');
  await expectAccessible(radar.settings, 'older-setting');
});

test('a clock that is days ahead hides nothing', async ({ github, radar }) => {
  github.pull('sample/app', { author: 'kim' }).comment('kim', '@you is this right?');
  await (await radar.worker()).evaluate((ahead) => {
    const { now } = Date;
    Date.now = () => now() + ahead;
  }, 9 * DAY);
  await connect(radar.settings, { token: github.token('you').value });
  await saveRepositories(radar.settings, ['sample/app']);
  const popup = await radar.openPopup();
  await expect.poll(async () => (await readReport(popup)).groups).toMatchObject([{ heading: 'Response needed' }]);
});

test('"wherever I am involved" tries the token, and says how much it sees', async ({ github, radar }) => {
  for (const name of ['you/app', 'you/docs', 'you/site']) github.repository(name, { private: true });
  const token = github.token('you', { scopes: null, readsPulls: false, selected: ['you/app', 'you/docs'] });
  await connect(radar.settings, { token: token.value });
  await radar.settings.getByRole('radio', { name: 'Wherever I am involved' }).check();
  await radar.settings.getByRole('button', { name: 'Save and scan' }).click();
  await expect.poll(radar.badge).toBe('!');
  const popup = await radar.openPopup();
  await expect(popup.getByRole('alert')).toContainText('lacks the permission Pull requests: Read-only');

  await openSection(radar.settings, 'accounts');
  await radar.settings.getByRole('button', { name: 'Check again' }).waitFor();
  token.readsPulls = true;
  await radar.settings.getByRole('button', { name: 'Check again' }).click();
  await radar.scan();
  await untilScanned(radar.settings);
  for (const page of [popup, radar.settings])
    await expect(page.getByText('Your token sees 2 private repositories of you')).toBeVisible();
  await expectAccessible(popup, 'reach-popup');
  await expectAccessible(radar.settings, 'reach-settings');
});
