import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { connect } from '../../lib/trackers/connection';
import { BACKLOG_CLI } from '../../scripts/support/backlog-md';
import { createBacklog } from '../simulators/trackers/backlog-md';

const SCRIPT = ['--import', 'tsx', 'scripts/backlog-md.ts'];

it('serves a backlog to extensions, as it is on the disk, and turns web pages away', async () => {
  const folder = await createBacklog();
  const bridge = spawn(process.execPath, [...SCRIPT, folder, '--port', '0']);
  onTestFinished(async () => {
    bridge.kill();
    await once(bridge, 'close');
    rmSync(folder, { recursive: true });
  });
  const [url] = /http:\S+/.exec(await once(bridge.stdout, 'data'));
  const { find, call, close } = await connect({ url, key: '', authorization: '' });
  const backlog = (...words) => spawnSync(process.execPath, [BACKLOG_CLI, 'task', ...words], { cwd: folder });

  backlog('create', 'Refunds');
  expect(await call(find('task_view'), { id: 'TASK-1' })).toContain('Refunds');
  backlog('edit', 'TASK-1', '--add-label', 'pr-published');
  await expect
    .poll(() => call(find('task_view'), { id: 'TASK-1' }), { timeout: 10_000 })
    .toContain('Labels: pr-published');
  expect(find('task_archive')).toBeUndefined();
  await expect(call({ name: 'task_archive' }, { id: 'TASK-1' })).rejects.toMatchObject({ fault: { cause: 'refused' } });
  await close();

  const statusWith = async (headers) =>
    (await once(request(url, { headers }).end(), 'response'))[0].resume().statusCode;
  const headers = [{ origin: 'https://sample.test' }, { host: 'sample.test' }, { origin: 'moz-extension://sample' }];
  expect(await Promise.all(headers.map(statusWith))).toEqual([403, 403, 405]);
});

it('names a folder that has no backlog, or is none', () => {
  const folder = mkdtempSync(join(tmpdir(), 'empty-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const ends = [folder, join(folder, 'absent')].map((each) =>
    spawnSync(process.execPath, [...SCRIPT, each, '--port', '0'], { encoding: 'utf8' }),
  );
  expect(ends).toMatchObject([
    { status: 1, stderr: expect.stringContaining('has no backlog') },
    { status: 1, stderr: expect.stringContaining('is not a folder') },
  ]);
});
