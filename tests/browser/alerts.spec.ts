import { openSection } from '@/tools/driver/radar';
import { expect, test } from './support/radar';
import { expectAccessible, watchAlerts } from './support/screens';

const HOSTILE = '<!channel> <img src=x onerror=alert(1)> [x](javascript:alert(1))';

test('alerts come once, never at first or in quiet hours, and go when answered', async ({ github, network, radar }) => {
  const alerts = await watchAlerts(radar);
  const titles = async () => (await alerts.raised()).map(({ title }) => title);
  const pull = github.pull('sample/app', { author: 'you', title: HOSTILE });
  pull.thread('kim', 'Why was this here before?');
  await radar.setUp();
  await radar.scan();
  expect(await titles()).toEqual([]);

  const thread = pull.thread('kim', 'Why twice?');
  await radar.scan();
  await radar.scan();
  const [alert, ...more] = await alerts.raised();
  expect([alert, more]).toMatchObject([
    { title: 'kim asks for your answer', message: expect.stringContaining(HOSTILE) },
    [],
  ]);
  expect(await alerts.showing()).toEqual([alert.id]);
  pull.reply(thread, 'you', 'Retries.');
  await radar.scan();
  expect(await alerts.showing()).toEqual([]);

  const time = (hours) => new Date(Date.now() + hours * 3_600_000).toTimeString().slice(0, 5);
  await openSection(radar.settings, 'scans');
  await radar.settings.getByLabel('Use quiet hours').check();
  await radar.settings.getByLabel('From', { exact: true }).fill(time(-1));
  await radar.settings.getByLabel('Until', { exact: true }).fill(time(1));
  await expectAccessible(radar.settings, 'settings');
  for (const n of [1, 2, 3, 4]) pull.thread('alex', `Why line ${n}?`);
  await radar.scan();
  expect(await titles()).toHaveLength(1);
  await radar.settings.getByLabel('Use quiet hours').uncheck();
  await expect(radar.settings.getByLabel('Until', { exact: true })).toHaveCount(0);
  await radar.scan();
  expect((await titles()).slice(1)).toEqual(['4 requests await you']);

  pull.comment('noor', "I can't go on until you reply. Which name?");
  await radar.scan();
  const blocking = (await alerts.raised()).at(-1);
  expect(blocking.title).toMatch(/^Blocking: noor/);
  const [opened] = await Promise.all([radar.context.waitForEvent('page'), alerts.click(blocking.id)]);
  await expect(opened).toHaveURL(/\/pull\/1#issuecomment-/);

  network.offline = true;
  await radar.scan();
  await expectAccessible(await radar.openPopup(), 'popup-failing');
});
