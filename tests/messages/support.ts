// Stands in for the browser's runtime messaging.
const listeners = [];

export const browser = {
  runtime: {
    id: 'ours',
    getURL: (path) => `chrome-extension://ours${path}`,
    onMessage: { addListener: (listener) => listeners.push(listener) },
    sendMessage: async () => {},
  },
};

export function forgetListeners() {
  listeners.length = 0;
}

/** Gives what the listeners answer. */
export function deliver(message, sender) {
  return listeners.map((listener) => listener(message, sender)).find((answer) => answer !== undefined);
}

const PULL = 'https://github.com/sample/app/pull/7';

export const OWN_PAGE = { id: 'ours', url: 'chrome-extension://ours/popup.html' };
export const PULL_PAGE = { id: 'ours', frameId: 0, url: PULL, tab: { url: PULL } };

export const STRANGERS = [
  ['no sender', undefined],
  ['a sender with no address', { id: 'ours' }],
  ["another extension's page", { id: 'theirs', url: 'chrome-extension://theirs/page.html' }],
  ["another extension's content script", { ...PULL_PAGE, id: 'theirs' }],
  ['a web page', { ...PULL_PAGE, id: undefined }],
];

export const MISSHAPEN = [undefined, null, 'changed', ['scan'], {}, { type: ['changed'] }, { type: 'constructor' }];
