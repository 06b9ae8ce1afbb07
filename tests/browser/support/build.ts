import { build } from 'wxt';
import { findBrowser } from '../../../scripts/support/find-browser';

export default async function prepare() {
  findBrowser();
  await build();
}
