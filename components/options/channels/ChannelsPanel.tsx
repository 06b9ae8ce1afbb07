import type { VNode } from 'preact';
import { Panel } from '@/components/ui/Panel';
import type { Settings } from '@/lib/core/settings/types';
import type { ChannelActions } from '@/lib/integrations/channels/actions';
import { CHANNELS, type ChannelUse, CHANNEL_SETTINGS as TEXT } from '@/lib/integrations/channels/strings';
import type { ChannelName } from '@/lib/integrations/channels/types';
import { ChannelRow } from './ChannelRow';

/** The channel that each feature is set to send by, so that removing a channel can say what will stop. */
export type ChannelsInUse = Partial<Record<ChannelUse, ChannelName>>;

interface Props {
  saved: Settings['channels'];
  inUse: ChannelsInUse;
  actions: ChannelActions;
}

export function ChannelsPanel({ saved, inUse, actions }: Props): VNode {
  const uses = Object.keys(inUse) as ChannelUse[];
  return (
    <Panel title={TEXT.title}>
      <p class="hint">{TEXT.intro}</p>
      <div>
        {(Object.keys(CHANNELS) as ChannelName[]).map((name) => (
          <ChannelRow
            key={name}
            name={name}
            saved={saved[name]}
            uses={uses.filter((use) => inUse[use] === name)}
            actions={actions}
          />
        ))}
      </div>
    </Panel>
  );
}
