import { findBrowser } from '../../../scripts/support/find-browser';
import { buildExtension } from '../../../scripts/support/launch';

export default async function prepare() {
  findBrowser();
  await buildExtension();
}
