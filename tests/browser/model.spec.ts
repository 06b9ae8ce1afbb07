import { addModel } from '@/tools/driver/model';
import { openSection } from '@/tools/driver/radar';
import { MODEL_KEYS } from '@/tools/simulators/models';
import { expect } from './support/radar';
import { expectAccessible } from './support/screens';
import { test } from './support/services';

test('a model is set up, tested, changed and removed', async ({ radar, github, models }) => {
  github.repository('acme/shop');
  await radar.setUp();
  await radar.context.addCookies([{ name: 'session', value: '1', url: 'https://api.anthropic.com', sameSite: 'None' }]);
  await openSection(radar.settings, 'model');
  const panel = radar.settings.getByRole('region', { name: 'Model', exact: true });
  const press = (name) => panel.getByRole('button', { name }).click();
  async function look(name) {
    await panel.evaluate((element) => element.scrollIntoView());
    await expectAccessible(radar.settings, name, '.model');
  }

  await press('Set up');
  await expect(panel.getByRole('radio', { name: 'Anthropic' })).toBeFocused();
  await panel.getByLabel('Model name').fill(' claude-haiku-4-5 ');
  await expect(panel.getByLabel('Output price')).toHaveValue('5');
  await panel.getByLabel('Model name').fill('claude-opus-5-6');
  await panel.getByLabel('API key').fill(MODEL_KEYS.anthropic);
  await press('Save');
  await expect(panel.getByRole('alert')).toContainText('“Input price” is needed.');
  await look('model-form');
  await press('Cancel');

  await addModel(radar, 'anthropic');
  // The key is kept when only the cap changes.
  await press('Change');
  await panel.getByLabel('Monthly cap').fill(' 12.5 ');
  await press('Save');
  await press('Send a test');
  await expect(panel.getByRole('status')).toContainText('The model answered.');
  await expect(panel).toContainText(/This month: [1-9]\d* tokens in, 3 out · under \$0\.01 of your \$12\.50 cap/);
  expect(models.requests).toMatchObject([{ headers: { origin: expect.stringMatching(/^chrome-extension:/) } }]);
  expect(models.requests[0].headers.cookie).toBeUndefined();
  await look('model-tested');

  await addModel(radar, 'openai-compatible');
  models.play('origin-refused', 1);
  await press('Send a test');
  await expect(panel.getByRole('alert')).toContainText('OLLAMA_ORIGINS');
  await look('model-refused');
  await press('Send a test');
  await expect(panel.getByRole('status')).toContainText('The model answered.');

  await press('Remove');
  await expect(panel.getByRole('dialog')).toContainText('the monthly cap are deleted');
  await panel.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  await expect(panel.getByRole('button', { name: 'Set up' })).toBeFocused();
  await look('model-quiet');
});
