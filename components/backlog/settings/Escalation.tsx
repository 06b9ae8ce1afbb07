import type { VNode } from 'preact';
import type { ChannelName, ServiceName } from '../../../lib/model/channels';
import { BACKLOG_SETTINGS } from '../../../lib/text/backlog-settings';
import { CHANNELS } from '../../../lib/text/channels';
import { Panel } from '../../options/Panel';
import { SettingsLink } from '../../shared/SettingsLink';
import { type Form, Typed } from './form';

const TEXT = BACKLOG_SETTINGS.lead;

export function Escalation({ form }: { form: Form }): VNode {
  const { lead } = form.draft;
  const { channels } = form.view.snapshot.settings;
  const services = (Object.keys(CHANNELS) as ChannelName[]).filter((name) => name !== 'mailto' && channels[name]);
  const ownDestination = lead && channels[lead.channel]?.to;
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
              form.change({ lead: value ? { channel: value as ServiceName, to: '' } : null })
            }
          >
            <option value="">{TEXT.none}</option>
            {services.map((name) => (
              <option key={name} value={name}>
                {CHANNELS[name].name}
              </option>
            ))}
          </select>
        </div>
        {lead && ownDestination && (
          <Typed
            form={form}
            field="lead"
            label={TEXT.to}
            advice={TEXT.toAdvice(ownDestination)}
            value={lead.to}
            type={(to) => form.change({ lead: { ...lead, to } })}
          />
        )}
      </div>
      {!services.length && (
        <p class="hint">
          {TEXT.needs} <SettingsLink panel="channels">{TEXT.setUp}</SettingsLink>
        </p>
      )}
    </Panel>
  );
}
