import { expect, it } from 'vitest';
import { ask, withModel } from './support';

const OPEN_SCHEMA = { format: { type: 'json_schema', schema: { type: 'object' } } };

it.each([
  ['anthropic', { temperature: 0 }, {}, 400],
  ['anthropic', { max_tokens: undefined }, {}, 400],
  ['anthropic', { output_config: OPEN_SCHEMA }, {}, 400],
  ['anthropic', { model: 'claude-haiku-4-5' }, {}, 400],
  ['anthropic', {}, { 'anthropic-version': '' }, 400],
  ['anthropic', {}, { origin: 'chrome-extension://radar', 'anthropic-dangerous-direct-browser-access': '' }, 401],
  ['openai-compatible', { response_format: OPEN_SCHEMA.format }, {}, 400],
  ['openai-compatible', { model: 'other' }, {}, 404],
])('%s refuses a good request that is changed by %j %j', async (provider, change, changedHeaders, status) => {
  const { models } = await withModel(provider);
  expect((await ask()).failure).toBeUndefined();
  const [good] = models.requests;
  const body = JSON.stringify({ ...good.body, ...change });
  expect((await models.handle({ ...good, headers: { ...good.headers, ...changedHeaders }, body })).status).toBe(status);
});
