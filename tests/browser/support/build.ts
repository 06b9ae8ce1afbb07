import { build } from 'wxt';
import { findBrowser } from '../../../scripts/driver/find-browser';

export default async function prepare() {
  findBrowser();
  await build();
}
