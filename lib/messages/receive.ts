import * as v from 'valibot';
import browser, { type Runtime } from 'webextension-polyfill';
import type { PullAddress } from '../model/conversation';
import type { Highlights } from '../model/highlights';
import type { NudgeAnswer, NudgeOrder } from '../model/nudge';
import { FromExtension, FromPullPage } from './schemas';
import { identifySender } from './sender';

interface Handlers {
  extension: Record<Exclude<FromExtension['type'], 'nudge'>, () => Promise<void>> & {
    nudge(order: NudgeOrder): Promise<NudgeAnswer>;
  };
  pullPage: Record<FromPullPage['type'], (address: PullAddress) => Promise<Highlights>>;
}

/** The worker's one gate: sender first, shape second. */
export function serveMessages({ extension, pullPage }: Handlers): void {
  const own = { id: browser.runtime.id, baseUrl: browser.runtime.getURL('/') };
  browser.runtime.onMessage.addListener((message: unknown, rawSender: Runtime.MessageSender) => {
    const sender = identifySender(rawSender, own);
    if (sender?.from === 'extension' && v.is(FromExtension, message))
      return message.type === 'nudge' ? extension.nudge(message) : extension[message.type]();
    if (sender?.from === 'pull-page' && v.is(FromPullPage, message)) return pullPage[message.type](sender.address);
    return undefined;
  });
}
