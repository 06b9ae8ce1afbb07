import { BARELY_LISTED, NOT_SURE } from '@/tests/support/doubtful';
import { addModel } from '@/tools/driver/model';
import { openSection } from '@/tools/driver/radar';
import { expect } from './support/radar';
import { expectAccessible, watchAlerts } from './support/screens';
import { test } from './support/services';

test.use({ ownBrowser: true });

test('the user’s model decides the doubtful comments of a ticked repository', async ({ radar, github, models }) => {
  const open = (repository) => github.pull(repository, { author: 'you', createdAt: Date.now() - 3_600_000 });
  const missed = open('sample/shop');
  missed.comment('kim', NOT_SURE);
  open('sample/billing').comment('kim', NOT_SURE);
  models.answer = ({ user }) => ({ awaits: JSON.parse(user).comment.text === NOT_SURE ? 'yes' : 'no' });
  await radar.setUp();
  await openSection(radar.settings, 'model');
  const panel = radar.settings.getByRole('region', { name: 'Second opinion' });
  async function look(name) {
    await panel.evaluate((element) => element.scrollIntoView());
    await expectAccessible(radar.settings, name, '[aria-label="Second opinion"]');
  }
  await expect(panel).toContainText('Set one up under Model first.');
  await addModel(radar, 'anthropic');
  await expect(panel).toContainText('claude-sonnet-5-6 at api.anthropic.com, outside this computer.');
  await radar.scan();
  expect(models.requests).toEqual([]);
  await look('second-opinion-off');

  models.play('bad-key', 1);
  await panel.getByLabel('sample/shop').click();
  await expect(panel.getByRole('alert')).toContainText('api.anthropic.com does not accept it. Replace it');
  await look('second-opinion-failed');
  await panel.getByRole('button', { name: 'Try again' }).click();
  await expect(panel).toContainText(/Today: 1 of 100 requests · \d+ tokens in, 4 out · under \$0\.01 of \$0\.10/);
  await expect(panel.getByRole('alert')).toHaveCount(0);
  await expect.poll(radar.badge).toBe('1');
  await look('second-opinion-on');

  const alerts = await watchAlerts(radar);
  open('sample/shop').comment('kim', BARELY_LISTED);
  await radar.scan();
  await expect(panel).toContainText('Today: 2 of 100 requests');
  const popup = await radar.openPopup();
  const decided = popup.locator('.item', { hasText: 'Decided by your model' });
  await decided.focus();
  await expect(decided).toHaveText([/Why respond/]);
  await popup.getByRole('button', { name: 'Not sure 2' }).click();
  await decided.focus();
  await expect(decided).toHaveText([/probably does not/]);
  await expectAccessible(popup, 'second-opinion-popup');
  expect(await alerts.raised()).toEqual([]);
  const explanation = await radar.openDashboard(`#${new URLSearchParams({ explain: missed.url })}`);
  await expect(explanation.locator('.comment')).toContainText('your model decided');

  await radar.settings.bringToFront();
  await addModel(radar, 'openai-compatible');
  await expect(panel.getByRole('alert')).toContainText('You allowed sending to api.anthropic.com');
  await expect(panel.getByLabel('sample/shop')).not.toBeChecked();
  await look('second-opinion-moved');
  await expect(explanation.locator('.comment')).toContainText('Not sure');
  await expect(popup.getByText('Decided by your model')).toHaveCount(0);
  expect(models.requests.map(({ provider }) => provider)).toEqual(Array(3).fill('anthropic'));
});
