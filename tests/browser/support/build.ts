import { build } from 'wxt';
import { findBrowser } from '@/tools/driver/find-browser';
import { buildWithoutEncoder } from '@/tools/encoder/build-without';

export default async function prepare() {
  // The search is slow, and the workers inherit its result.
  process.env.CHROME_PATH = findBrowser();
  for (const browser of ['chrome', 'firefox']) await build({ browser });
  await buildWithoutEncoder();
}
