import type { ChannelActions } from '../../components/digest/DigestSettings';
import type { Write } from '../../lib/messages/live';

export function channelActions(_write: Write): ChannelActions {
  return {};
}
