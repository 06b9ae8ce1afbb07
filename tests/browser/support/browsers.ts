// Starting a browser and installing the extension takes longer than most tests, so they share one and wipe it.
import { launch, NGRAM_BUILD_FOLDER } from '@/tools/driver/launch';
import { openSettings, untilWelcomed } from '@/tools/driver/radar';
import { stopWorker } from '@/tools/driver/worker';

/** A browser in which the extension has just been installed, from this folder or the build without the encoder. */
export async function installAnew(network, folder = NGRAM_BUILD_FOLDER) {
  const browser = await launch({ headless: true, args: network.browserArgs, folder });
  return { ...browser, settings: await untilWelcomed(browser), release: () => browser.context.close() };
}

export async function openProfile(network, profile, folder = NGRAM_BUILD_FOLDER) {
  const browser = await launch({ headless: true, args: network.browserArgs, profile, folder });
  return { ...browser, settings: await openSettings(browser) };
}

async function forgetState() {
  await chrome.alarms.clearAll();
  await chrome.storage.session.clear();
  await chrome.storage.local.clear();
  await chrome.scripting.unregisterContentScripts();
  for (const id of Object.keys(await chrome.notifications.getAll())) await chrome.notifications.clear(id);
  for (const { name } of await indexedDB.databases())
    await new Promise((onsuccess, onerror) => Object.assign(indexedDB.deleteDatabase(name), { onsuccess, onerror }));
}

async function returnHosts() {
  const required = chrome.runtime.getManifest().host_permissions;
  const origins = (await chrome.permissions.getAll()).origins.filter((origin) => !required.includes(origin));
  if (origins.length) await chrome.permissions.remove({ origins });
}

/** Gives a function that lends the browser: with no data, hosts or cookies, and a worker that has just started. */
export async function share(browser) {
  const { context, settings: keeper } = browser;
  // A page of the extension that runs none of its code.
  await keeper.goto(new URL('/manifest.json', keeper.url()).href);
  const approvals = new Map();

  async function release() {
    await context.unrouteAll();
    context.removeAllListeners('weberror');
    await Promise.all(context.pages().map((page) => page !== keeper && page.close()));
    await context.clearCookies();
    // Once to end the worker's work, and once for whatever it wrote back.
    await keeper.evaluate(forgetState);
    await stopWorker(keeper);
    await keeper.evaluate(forgetState);
    await keeper.evaluate(returnHosts);
    await keeper.evaluate(() => chrome.runtime.sendMessage({ type: 'changed' }));
  }

  return async () => ({
    ...browser,
    settings: await openSettings(browser),
    // The browser remembers an approval, also of a host that has been given back.
    preapprove: (host) => approvals.get(host) ?? approvals.set(host, browser.preapprove(host)).get(host),
    release,
  });
}
