// Opens the extension on sample pull requests, in a profile that is thrown away.
import { runDemo } from './support/demo';
import { buildExtension } from './support/launch';
import { runScript } from './support/run-script';

await runScript(async () => {
  await buildExtension();
  await runDemo();
});
