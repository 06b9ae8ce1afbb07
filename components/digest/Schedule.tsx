import type { VNode } from 'preact';
import type { ServiceName } from '../../lib/model/channels';
import type { DigestSchedule } from '../../lib/model/digest';
import { CHANNELS } from '../../lib/text/channels';
import { SCHEDULE_SETTINGS as TEXT } from '../../lib/text/digest';
import { LinkButton } from '../shared/LinkButton';
import { Weekdays } from '../shared/Weekdays';
import type { ChannelActions } from './actions';

const AT_FIRST = { times: ['09:00'], weekdays: [1, 2, 3, 4, 5] };
/** What "Add a time" offers, which also limits how many there are. */
const OFFERED = ['09:00', '14:00', '17:00', '11:00', '19:00', '07:00'];

interface Props {
  schedule: DigestSchedule | null;
  /** The channels that are set up and can send by themselves. */
  services: ServiceName[];
  change: ChannelActions['schedule'];
}

export function Schedule({ schedule, services, change }: Props): VNode {
  const [first] = services;
  const amend = (part: (current: DigestSchedule) => Partial<DigestSchedule>): Promise<void> =>
    change((current) => current && { ...current, ...part(current) });
  const offered =
    schedule && schedule.times.length < OFFERED.length && OFFERED.find((time) => !schedule.times.includes(time));

  return (
    <>
      <label class="tick">
        <input
          type="checkbox"
          checked={schedule !== null}
          disabled={!first && !schedule}
          onChange={() => change((current) => (current || !first ? null : { channel: first, ...AT_FIRST }))}
        />
        <span>
          {TEXT.enable}
          <span class="hint">{first ? TEXT.advice : TEXT.needsChannel}</span>
        </span>
      </label>
      {schedule && (
        <div class="schedule">
          <div class="field">
            <label for="digest-channel">{TEXT.channel}</label>
            <select
              id="digest-channel"
              value={schedule.channel}
              onChange={({ currentTarget: { value } }) => amend(() => ({ channel: value as ServiceName }))}
            >
              {services.map((name) => (
                <option key={name} value={name}>
                  {CHANNELS[name].name}
                </option>
              ))}
            </select>
          </div>
          <fieldset>
            <legend>{TEXT.weekdays}</legend>
            <Weekdays
              chosen={schedule.weekdays}
              change={(toggled) => amend(({ weekdays }) => ({ weekdays: toggled(weekdays) }))}
            />
          </fieldset>
          <fieldset class="field">
            <legend>{TEXT.times}</legend>
            <div class="row">
              {schedule.times.map((time, index) => (
                <span key={index} class="row time">
                  <input
                    type="time"
                    aria-label={TEXT.time(index + 1)}
                    value={time}
                    onChange={({ currentTarget: { value } }) =>
                      value && amend(({ times }) => ({ times: times.with(index, value) }))
                    }
                    onBlur={({ currentTarget }) => (currentTarget.value ||= time)}
                  />
                  {schedule.times.length > 1 && (
                    <button
                      type="button"
                      aria-label={TEXT.removeTime(time)}
                      onClick={() => amend(({ times }) => ({ times: times.toSpliced(index, 1) }))}
                    >
                      ×
                    </button>
                  )}
                </span>
              ))}
              {offered && (
                <LinkButton onClick={() => amend(({ times }) => ({ times: [...times, offered] }))}>
                  {TEXT.addTime}
                </LinkButton>
              )}
            </div>
          </fieldset>
        </div>
      )}
    </>
  );
}
