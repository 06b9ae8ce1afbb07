import { LIST_NAMES, type ListName } from './report/views';

/** A place in the inbox, as the dashboard's URL holds it. */
export interface InboxAddress {
  name?: ListName;
  /** The key of the current row. */
  key?: string;
  /** The reply box has the focus. */
  isReplying?: boolean;
}

export function inboxHash({ name = 'awaiting', key, isReplying }: InboxAddress): string {
  return `#${new URLSearchParams({ inbox: name, ...(key && { item: key }), ...(isReplying && { reply: '' }) })}`;
}

export function parseInboxHash(hash: string): InboxAddress {
  const parameters = new URLSearchParams(hash.slice(1));
  return {
    name: LIST_NAMES.find((name) => name === parameters.get('inbox')),
    key: parameters.get('item') ?? undefined,
    isReplying: parameters.has('reply'),
  };
}
