// Serves a folder's Backlog.md to the extension, until it is stopped.
import { statSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { TRACKERS } from '../lib/text/trackers';
import { openBacklog, serveBacklog } from './support/backlog-md';
import { runScript } from './support/run-script';

const USAGE = 'Usage: npm run backlog-md -- FOLDER [--port NUMBER]';
const address = new URL(TRACKERS['backlog-md'].url);

function readArguments(): { folder: string; port: number } {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: { port: { type: 'string', default: address.port } },
    });
    const [typed, another] = positionals;
    if (!typed || another) throw new Error('Name one folder.');
    // npm runs a script from the project's own folder.
    const folder = resolve(process.env.INIT_CWD ?? '', typed);
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${folder} is not a folder.`);
    if (!/^\d+$/.test(values.port.trim()) || Number(values.port) > 65_535)
      throw new Error('A port is a number up to 65535.');
    return { folder, port: Number(values.port) };
  } catch (error) {
    throw new Error(`${(error as Error).message}\n${USAGE}`);
  }
}

await runScript(async () => {
  const { folder, port } = readArguments();
  const backlog = await openBacklog(folder);
  const server = await serveBacklog(backlog, port).catch((error: NodeJS.ErrnoException) => {
    throw new Error(`Port ${port} cannot be used (${error.code}). Stop what has it, or choose another with --port.`);
  });
  address.port = String((server.address() as AddressInfo).port);
  console.log(`The backlog of ${folder} is at ${address}\nPress Ctrl+C to stop.`);
  await new Promise((_, fail) => {
    backlog.onclose = () => fail(new Error('Backlog.md has stopped.'));
  });
});
