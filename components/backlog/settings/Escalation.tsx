import type { VNode } from 'preact';
import { Notice } from '@/components/ui/Notice';
import { Panel } from '@/components/ui/Panel';
import { SettingsLink } from '@/components/ui/SettingsLink';
import { BACKLOG } from '@/lib/features/backlog/strings/backlog';
import { BACKLOG_SETTINGS } from '@/lib/features/backlog/strings/settings';
import { CHANNELS } from '@/lib/integrations/channels/strings';
import type { ChannelName, ServiceName } from '@/lib/integrations/channels/types';
import { type Form, FormTextField } from './form';

const TEXT = BACKLOG_SETTINGS.lead;

/** Chooses how the team lead is told of critical pull requests. `lead` holds the channel and the recipient. */
export function Escalation({ form }: { form: Form }): VNode {
  const { lead } = form.draft;
  const { channels, backlog: saved } = form.view.snapshot.settings;
  const services = (Object.keys(CHANNELS) as ChannelName[]).filter(
    (name) => name !== 'mailto' && (channels[name] || name === lead?.channel || name === saved.lead?.channel),
  );
  const leadForChannel = (channel: ServiceName) => (channel === saved.lead?.channel ? saved.lead : { channel, to: '' });
  const channelRecipient = lead ? channels[lead.channel]?.to : undefined;
  return (
    <Panel title={TEXT.title}>
      <p class="hint">{TEXT.advice}</p>
      <div class="choices">
        <div class="field">
          <label for="lead-channel">{TEXT.channel}</label>
          <select
            id="lead-channel"
            value={lead?.channel ?? ''}
            onChange={({ currentTarget: { value } }) =>
              form.change({ lead: value ? leadForChannel(value as ServiceName) : null })
            }
          >
            <option value="">{TEXT.none}</option>
            {services.map((name) => (
              <option key={name} value={name}>
                {channels[name] ? CHANNELS[name].name : TEXT.notSetUp(CHANNELS[name].name)}
              </option>
            ))}
          </select>
        </div>
        {lead && (channelRecipient || lead.to || leadForChannel(lead.channel).to) && (
          <FormTextField
            form={form}
            field="lead"
            label={TEXT.to}
            advice={TEXT.toAdvice(channelRecipient)}
            value={lead.to}
            onInput={(to) => form.change({ lead: { ...lead, to } })}
          />
        )}
      </div>
      {lead && !channels[lead.channel] && (
        <Notice title={BACKLOG.leadNotSetUp(lead.channel)}>
          {BACKLOG.leadNotSetUpFix} <SettingsLink section="channels">{TEXT.setUp}</SettingsLink>
        </Notice>
      )}
      {!services.length && (
        <p class="hint">
          {TEXT.needs} <SettingsLink section="channels">{TEXT.setUp}</SettingsLink>
        </p>
      )}
    </Panel>
  );
}
