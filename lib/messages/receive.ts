import * as v from 'valibot';
import browser, { type Runtime } from 'webextension-polyfill';
import type { PullAddress } from '../model/conversation';
import type { Highlights } from '../model/highlights';
import { Changed, FromExtension, FromPullPage } from './schemas';
import { identifySender, type Sender } from './sender';

function senderOf(sender: Runtime.MessageSender): Sender | null {
  return identifySender(sender, { id: browser.runtime.id, baseUrl: browser.runtime.getURL('/') });
}

interface Handlers {
  extension: Record<FromExtension['type'], () => Promise<void>>;
  pullPage: Record<FromPullPage['type'], (address: PullAddress) => Promise<Highlights>>;
}

/** The worker's one gate: sender first, shape second. */
export function serveMessages({ extension, pullPage }: Handlers): void {
  browser.runtime.onMessage.addListener((message: unknown, rawSender: Runtime.MessageSender) => {
    const sender = senderOf(rawSender);
    if (sender?.from === 'extension' && v.is(FromExtension, message)) return extension[message.type]();
    if (sender?.from === 'pull-page' && v.is(FromPullPage, message)) return pullPage[message.type](sender.address);
    return undefined;
  });
}

/** Never answers, so that it cannot beat the worker to a reply. */
export function onChange(listener: () => void): void {
  browser.runtime.onMessage.addListener((message: unknown, sender: Runtime.MessageSender) => {
    if (senderOf(sender)?.from === 'extension' && v.is(Changed, message)) listener();
    return undefined;
  });
}
