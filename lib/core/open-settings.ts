import { openPage } from './open-page';
import { SECTION_HASHES } from './page-links';

/**
 * Opens the settings at the accounts, where a scan's problems are fixed. The browser's `openOptionsPage` would leave an
 * open tab at whichever section it shows.
 */
export function openSettings(): Promise<void> {
  return openPage('/options.html', SECTION_HASHES.accounts);
}
