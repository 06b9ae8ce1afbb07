import * as v from 'valibot';
import browser, { type Runtime } from 'webextension-polyfill';
import { logError } from '@/lib/core/log/log';
import type { PullAddress } from '@/lib/core/types/conversation';
import { PullPageMessage } from './schemas';
import { identifySender, type PullPageSender } from './sender';

/** A handler returns undefined for a message that is meant for another handler. */
export type MessageHandler = (message: unknown) => Promise<unknown> | undefined;

interface Handlers {
  /** The handlers for messages from the extension's own pages. The first that matches has the message. */
  extension: MessageHandler[];
  /** The handler for messages from the content script on a pull request's page. */
  pullPage(message: PullPageMessage, sender: PullPageSender): Promise<unknown>;
  parsePullAddress(url: string): PullAddress | null;
}

/** Handles the messages that match a schema. A string stands for a message that has nothing but that `type`. */
export function messageHandler<Message>(
  schema: string | v.GenericSchema<Message>,
  handle: (message: Message) => Promise<unknown>,
): MessageHandler {
  const shape = typeof schema === 'string' ? v.object({ type: v.literal(schema) }) : schema;
  return (message) => (v.is(shape, message) ? handle(message as Message) : undefined);
}

/** The worker's only message listener. It checks the sender before it looks at the message. */
export function serveMessages({ extension, pullPage, parsePullAddress }: Handlers): void {
  const identity = { id: browser.runtime.id, baseUrl: browser.runtime.getURL('/') };

  function respond(message: unknown, rawSender: Runtime.MessageSender): Promise<unknown> | undefined {
    const sender = identifySender(rawSender, identity, parsePullAddress);
    if (sender?.from === 'extension') {
      for (const handler of extension) {
        const response = handler(message);
        if (response) return response;
      }
      return undefined;
    }
    return sender && v.is(PullPageMessage, message) ? pullPage(message, sender) : undefined;
  }

  browser.runtime.onMessage.addListener((message: unknown, sender: Runtime.MessageSender) => {
    const response = respond(message, sender);
    // A rejection goes to the sender without its stack and never counts as uncaught, so it is logged here.
    Promise.resolve(response).catch(logError);
    return response;
  });
}
