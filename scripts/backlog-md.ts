// Serves a folder's Backlog.md to the extension, until it is stopped.
import type { AddressInfo } from 'node:net';
import { parseArgs } from 'node:util';
import { TRACKERS } from '../lib/text/trackers';
import { oneFolder, withUsage } from './support/arguments';
import { openBacklog, serveBacklog } from './support/backlog-md';
import { runScript } from './support/run-script';

const USAGE = 'Usage: npm run backlog-md -- FOLDER [--port NUMBER]';
const address = new URL(TRACKERS['backlog-md'].url);

function readArguments(): { folder: string; port: number } {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { port: { type: 'string', default: address.port } },
  });
  const folder = oneFolder(positionals);
  if (!/^\d+$/.test(values.port.trim()) || Number(values.port) > 65_535)
    throw new Error('A port is a number up to 65535.');
  return { folder, port: Number(values.port) };
}

await runScript(async () => {
  const { folder, port } = withUsage(USAGE, readArguments);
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
