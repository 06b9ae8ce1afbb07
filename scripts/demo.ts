// Opens the extension on sample pull requests, in a profile that is thrown away.
import { build } from 'wxt';
import { runDemo } from './demo/demo';
import { runScript } from './support/run-script';

await runScript(async () => {
  await build();
  await runDemo({ pictures: process.argv.includes('--pictures') });
});
