// Stands in for webextension-polyfill in the popup, where it would be a tenth of the script. Under Manifest V3 every
// function that the popup calls returns a promise by itself. The worker needs the polyfill to answer messages with one.
import type { Browser } from 'webextension-polyfill';

declare const chrome: Browser;

export default (globalThis as { browser?: Browser }).browser ?? chrome;
