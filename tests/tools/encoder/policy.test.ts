import { expect, it, vi } from 'vitest';
import { encoderBuild, modelFiles } from '@/tools/encoder/extension-files';
import { loadEncoderInNode } from '@/tools/encoder/load';
import { encoderIfAvailable } from '@/tools/encoder/policy';
import { startHub } from './hub';

const startBrokenHub = () => startHub((response) => response.writeHead(503).end());

it('goes on without the base model, and says so once', async () => {
  const hub = await startBrokenHub();
  expect([await encoderIfAvailable(), await encoderIfAvailable()]).toEqual([null, null]);
  expect(hub.printed()).toEqual([expect.stringMatching(/status 503.*RADAR_BASE_MODEL.*n-gram model alone/s)]);
  expect(hub.requests).toHaveLength(1);
});

it('refuses to go on where the encoder is required', async () => {
  await startBrokenHub();
  await expect(loadEncoderInNode()).rejects.toThrow(/not available.*status 503/);
  vi.stubEnv('RADAR_ENCODER', 'required');
  await expect(encoderIfAvailable()).rejects.toThrow(/required.*status 503/);
});

it('downloads nothing, and builds with the trained files alone, when the encoder is off', async () => {
  const hub = await startBrokenHub();
  vi.stubEnv('RADAR_ENCODER', 'off');
  const encoder = await encoderIfAvailable();
  expect(encoderBuild(encoder)).toBeNull();
  expect(modelFiles(encoder).map(({ relativeDest }) => relativeDest)).toEqual([
    'models/ngram.safetensors',
    'models/encoder-heads.safetensors',
  ]);
  expect([...hub.requests, ...hub.printed()]).toEqual([]);
});

it('does not guess what another value means', async () => {
  await startBrokenHub();
  vi.stubEnv('RADAR_ENCODER', 'false');
  await expect(encoderIfAvailable()).rejects.toThrow('Set it to "off" or "required"');
});
