import { resolve } from 'node:path';
import { type BrowserContext, chromium } from '@playwright/test';
import { findBrowser } from './find-browser';

export const BUILD_FOLDER = resolve('.output/chrome-mv3');
/** The same build without the encoder, which starts and scans faster. */
export const NGRAM_BUILD_FOLDER = resolve('.output/ngram/chrome-mv3');

/** Without a window these only cost time: the address bar's pages alone take a second of each start. */
const UNSEEN_FEATURES = [
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  // The flag replaces Playwright's own, so those of its features that matter here are repeated.
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'ThirdPartyStoragePartitioning',
].join();

export interface Launched {
  context: BrowserContext;
  /** The address of one of the extension's pages. */
  pageUrl(page: 'popup' | 'options' | 'dashboard'): string;
  /** Says yes beforehand to the browser's question about a host, which no script can answer. */
  preapprove(host: string): Promise<void>;
}

interface LaunchOptions {
  headless: boolean;
  /** A folder to keep the profile in. Without one it is thrown away. */
  profile?: string;
  args?: string[];
  /** The unpacked extension. By default, the production build. */
  folder?: string;
  /** Starts the profile with the extension that it has, as a user's browser would, and loads nothing. */
  asItWas?: boolean;
}

/** What `chrome://extensions` can do and no protocol command can. */
declare const chrome: {
  developerPrivate: {
    updateProfileConfiguration(update: { inDeveloperMode: boolean }): Promise<void>;
    reload(id: string): Promise<void>;
    addHostPermission(id: string, pattern: string): Promise<void>;
  };
};

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Opens a browser with the production build. Branded Chrome ignores `--load-extension`, so it goes in by the pipe. */
export async function launch(options: LaunchOptions): Promise<Launched> {
  const { headless, profile = '', args = [], folder = BUILD_FOLDER, asItWas } = options;
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findBrowser(),
    headless,
    // Tests and pictures expect one way of writing dates, whatever the machine's.
    ...(headless && { locale: 'en-GB' }),
    // In a window a person is browsing, so the page follows the window and the system, inside Chrome's sandbox.
    ...(!headless && { viewport: null, colorScheme: null, chromiumSandbox: process.getuid?.() !== 0 }),
    ignoreDefaultArgs: ['--disable-extensions'],
    args: [
      '--enable-unsafe-extension-debugging',
      ...(headless ? [`--disable-features=${UNSEEN_FEATURES}`] : []),
      ...args,
    ],
  });
  // With no listener, Playwright would dismiss a site's dialogs before the person saw them.
  if (!headless) context.on('dialog', () => {});

  const id = asItWas ? await idOfRunning(context) : await install(context, folder, Boolean(profile));
  return {
    context,
    pageUrl: (page) => `chrome-extension://${id}/${page}.html`,
    preapprove: (host) =>
      onExtensionsPage(context, ({ id, pattern = '' }) => chrome.developerPrivate.addHostPermission(id, pattern), {
        id,
        pattern: `${host === 'localhost' ? 'http' : 'https'}://${host}/*`,
      }),
  };
}

async function install(context: BrowserContext, folder: string, toStay: boolean): Promise<string> {
  const session = await context.browser()?.newBrowserCDPSession();
  if (!session) throw new Error('The browser closed while starting.');
  const { id } = await session.send('Extensions.loadUnpacked', { path: folder });
  if (toStay) await onExtensionsPage(context, keepInstalled, { id });
  return id;
}

async function idOfRunning(context: BrowserContext): Promise<string> {
  return new URL((context.serviceWorkers()[0] ?? (await context.waitForEvent('serviceworker'))).url()).host;
}

/** An extension that came by the pipe loses its alarms and permissions at exit, unless it is reloaded in developer mode. */
async function keepInstalled({ id }: { id: string }): Promise<void> {
  await chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true });
  await chrome.developerPrivate.reload(id);
}

type Target = { id: string; pattern?: string };

async function onExtensionsPage(
  context: BrowserContext,
  run: (target: Target) => Promise<void>,
  target: Target,
): Promise<void> {
  const page = await context.newPage();
  // Any file of that origin has its API, and the page itself takes a second to draw.
  await page.goto('chrome://extensions/strings.m.js');
  await page.evaluate(run, target);
  await page.close();
}

export function untilClosed({ context }: Launched): Promise<unknown> {
  return context.waitForEvent('close', { timeout: 0 });
}
