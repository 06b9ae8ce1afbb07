// Setting up the simulated model, through the settings page.
import { expect, type Locator, type Page } from '@playwright/test';
import type { LlmSettings } from '@/lib/integrations/llm/types';
import { MODEL_KEYS, SAMPLE_MODELS } from '@/tools/simulators/models';
import type { Launched } from './launch';
import { openSection } from './radar';

type Driver = { settings: Page } & Pick<Launched, 'preapprove'>;

export async function addModel(
  { settings, preapprove }: Driver,
  provider: LlmSettings['provider'],
  model = SAMPLE_MODELS[provider].model,
): Promise<Locator> {
  const { baseUrl, prices } = SAMPLE_MODELS[provider];
  await preapprove(baseUrl ? new URL(baseUrl).hostname : 'api.anthropic.com');
  await openSection(settings, 'model');
  const panel = settings.getByRole('region', { name: 'Model', exact: true });
  await panel.getByRole('button', { name: /Set up|Change/ }).click();
  await panel.getByRole('radio', { name: baseUrl ? 'OpenAI-compatible' : 'Anthropic' }).check();
  if (baseUrl) {
    await panel.getByLabel('Server address').fill(baseUrl);
    await panel.getByLabel('Model name').fill(model);
    await panel.getByLabel('Input price').fill(String(prices.input));
    await panel.getByLabel('Output price').fill(String(prices.output));
  }
  await panel.getByLabel('API key').fill(MODEL_KEYS[provider]);
  await panel.getByRole('button', { name: 'Save' }).click();
  await expect(panel.getByRole('button', { name: 'Change' })).toBeVisible();
  return panel;
}
