// Runs tasks for the service worker in an offscreen document, which only Chrome has.

import browser, { type Runtime } from 'webextension-polyfill';
import { isFromExtension } from './messaging/sender';
import { shareResource } from './utils/shared-resource';

/** The worker holds this lock for as long as it needs the document. */
const LOCK = 'offscreen';

/** An offscreen document has no extension API but messaging, so the worker makes these calls for it. */
const FORWARDED_CALLS = {
  'session.get': (key: string) => browser.storage.session.get(key),
  'session.set': (items: Record<string, unknown>) => browser.storage.session.set(items),
  'local.get': (key: string) => browser.storage.local.get(key),
  'local.set': (items: Record<string, unknown>) => browser.storage.local.set(items),
  'permissions.contains': (wanted: { origins: string[] }) => browser.permissions.contains(wanted),
};

/** The polyfill has no types for Chrome's own APIs. */
declare const chrome: {
  offscreen: {
    hasDocument(): Promise<boolean>;
    createDocument(options: { url: string; reasons: string[]; justification: string }): Promise<void>;
    closeDocument(): Promise<void>;
  };
};

type Listener = (message: unknown, sender: Runtime.MessageSender) => Promise<unknown> | undefined;

/** Answers the extension's own messages of one type. Content scripts' messages arrive here too, and are ignored. */
function createListener<Body>(type: string, handle: (body: Body) => Promise<unknown>): Listener {
  const own = { id: browser.runtime.id, baseUrl: browser.runtime.getURL('/') };
  return (message, sender) => {
    const received = isFromExtension(sender, own) ? (message as { type?: unknown; body: Body } | null) : null;
    return received?.type === type ? handle(received.body) : undefined;
  };
}

/** Runs one of the tasks that the document serves, and resolves to its result. Both ways, the data goes as JSON. */
type RunTask = (task: string, input?: unknown) => Promise<unknown>;

const borrowDocument = shareResource<RunTask>((lend) =>
  navigator.locks.request(LOCK, async () => {
    const listeners = Object.entries(FORWARDED_CALLS).map(([name, call]) => createListener<never>(name, call));
    for (const listener of listeners) browser.runtime.onMessage.addListener(listener);
    try {
      await closeDocument();
      await chrome.offscreen.createDocument({
        url: 'offscreen.html',
        reasons: ['WORKERS'],
        justification: 'Reads comments with a language model, and parses the code of pull requests.',
      });
      await lend((task, body) => browser.runtime.sendMessage({ type: `offscreen ${task}`, body }));
    } finally {
      for (const listener of listeners) browser.runtime.onMessage.removeListener(listener);
      await closeDocument();
    }
  }),
);

/** Keeps the document open during the work. An extension may have only one, so work that overlaps shares it. */
export function withOffscreenDocument(work: (run: RunTask) => Promise<unknown>): Promise<void> {
  return borrowDocument(async (open) => void (await work(await open())));
}

async function closeDocument(): Promise<void> {
  if (await chrome.offscreen.hasDocument()) await chrome.offscreen.closeDocument();
}

/** The offscreen document's side. Its script calls this before it uses any extension API. */
export function serveOffscreenTasks(tasks: Record<string, (input: never) => Promise<unknown>>): void {
  const forward = (type: keyof typeof FORWARDED_CALLS) => (body: unknown) =>
    browser.runtime.sendMessage({ type, body });
  Object.assign(browser, {
    storage: {
      session: { get: forward('session.get'), set: forward('session.set') },
      local: { get: forward('local.get'), set: forward('local.set') },
    },
    permissions: { contains: forward('permissions.contains') },
  });
  for (const [name, task] of Object.entries(tasks))
    browser.runtime.onMessage.addListener(createListener(`offscreen ${name}`, task));
  // This lock is granted only once the worker has released it, as happens when the worker is stopped. The document then
  // closes itself, because the worker's other locks no longer keep the tasks apart from erasing and from the next run.
  void navigator.locks.request(LOCK, () => window.close());
}
