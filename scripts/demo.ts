// Opens the extension on sample pull requests, in a profile that is thrown away.
import { build } from 'wxt';
import { NGRAM_BUILD_FOLDER } from '@/tools/driver/launch';
import { buildWithoutEncoder } from '@/tools/encoder/build-without';
import { runDemo } from './demo/demo';
import { runScript } from './support/run-script';

await runScript(async () => {
  if (process.argv.includes('--pictures')) {
    await build();
    await runDemo({ pictures: true });
  } else {
    // A first look should not wait for the base model's download.
    await buildWithoutEncoder();
    await runDemo({ extension: NGRAM_BUILD_FOLDER });
  }
});
