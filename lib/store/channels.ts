import type { ChannelDetails, ChannelName } from '../model/channels';
import { database } from './database';

const keyOf = (name: ChannelName): string => `channel|${name}`;

export async function readChannelSecret(name: ChannelName): Promise<string | undefined> {
  return (await database()).get('secrets', keyOf(name));
}

/** Without a secret, the present one is kept. */
export async function saveChannel(name: ChannelName, { secret, ...destination }: ChannelDetails): Promise<void> {
  const tx = (await database()).transaction(['settings', 'secrets'], 'readwrite');
  const stored = await tx.objectStore('settings').get('settings');
  await Promise.all([
    tx.objectStore('settings').put({ ...stored, channels: { ...stored?.channels, [name]: destination } }, 'settings'),
    secret && tx.objectStore('secrets').put(secret, keyOf(name)),
    tx.done,
  ]);
}

/** A schedule and the lead's messages go with their channel: they never move to another by themselves. */
export async function removeChannel(name: ChannelName): Promise<void> {
  const tx = (await database()).transaction(['settings', 'secrets'], 'readwrite');
  const settings = { ...(await tx.objectStore('settings').get('settings')) };
  delete settings.channels?.[name];
  if (settings.digest?.channel === name) settings.digest = null;
  if (settings.backlog?.lead?.channel === name) settings.backlog.lead = null;
  await Promise.all([
    tx.objectStore('settings').put(settings, 'settings'),
    tx.objectStore('secrets').delete(keyOf(name)),
    tx.done,
  ]);
}
