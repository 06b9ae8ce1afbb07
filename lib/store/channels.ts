import type { ChannelDetails, ChannelName } from '../model/channels';
import { changeWithSecret, readSecret } from './secrets';

const idOf = (name: ChannelName): string => `channel|${name}`;

export function readChannelSecret(name: ChannelName): Promise<string | undefined> {
  return readSecret(idOf(name));
}

/** Without a secret, the present one is kept. */
export function saveChannel(name: ChannelName, { secret, ...destination }: ChannelDetails): Promise<void> {
  return changeWithSecret(idOf(name), ({ channels }) => ({
    channels: { ...channels, [name]: destination },
    secret: secret || undefined,
  }));
}

/** A schedule and the lead's messages go with their channel: they never move to another by themselves. */
export function removeChannel(name: ChannelName): Promise<void> {
  return changeWithSecret(idOf(name), ({ channels: { [name]: _removed, ...channels }, digest, backlog }) => ({
    channels,
    ...(digest?.channel === name && { digest: null }),
    ...(backlog.lead?.channel === name && { backlog: { ...backlog, lead: null } }),
    secret: '',
  }));
}
