import type { VNode } from 'preact';
import type { SettingsProps } from '@/components/radar/settings/props';
import { LinkButton } from '@/components/ui/LinkButton';
import { Notice } from '@/components/ui/Notice';
import { Panel } from '@/components/ui/Panel';
import { SavedSelect } from '@/components/ui/SavedSelect';
import { useAutosave } from '@/components/ui/use-autosave';
import { useLastValue } from '@/components/ui/use-last-value';
import { Weekdays } from '@/components/ui/Weekdays';
import { formatTimeOfDay } from '@/lib/core/text/times';
import { quotesComments } from '@/lib/features/radar/digest/schedule';
import { SCHEDULE_SETTINGS as TEXT } from '@/lib/features/radar/digest/strings';
import type { DigestSchedule } from '@/lib/features/radar/digest/types';
import { CHANNEL_SETTINGS, CHANNELS } from '@/lib/integrations/channels/strings';
import type { ChannelName, ServiceName } from '@/lib/integrations/channels/types';
import './digest.css';

const DEFAULT_SCHEDULE = { times: ['09:00'], weekdays: [1, 2, 3, 4, 5], quotesComments: true };
/** The times that "Add a time" offers. Their number is also the most that a schedule can have. */
const SUGGESTED_TIMES = ['09:00', '14:00', '17:00', '11:00', '19:00', '07:00'];

export function DigestSettings({ snapshot: { settings }, changeSettings }: SettingsProps): VNode {
  const schedule = settings.digest;
  const change = (update: (current: DigestSchedule | null) => DigestSchedule | null): Promise<void> =>
    changeSettings(({ digest }) => ({ digest: update(digest) }));
  // A mail link cannot send by itself, so it cannot be scheduled.
  const services = (Object.keys(CHANNELS) as ChannelName[])
    .filter((name) => name !== 'mailto')
    .filter((name) => settings.channels[name]);
  const [firstService] = services;
  const scheduleWhenOn =
    useLastValue(schedule) ?? (firstService ? { channel: firstService, ...DEFAULT_SCHEDULE } : null);
  const isChannelMissing = schedule !== null && !services.includes(schedule.channel);
  const changePart = (part: (current: DigestSchedule) => Partial<DigestSchedule>): Promise<void> =>
    change((current) => current && { ...current, ...part(current) });
  const nextTime =
    schedule &&
    schedule.times.length < SUGGESTED_TIMES.length &&
    SUGGESTED_TIMES.find((time) => !schedule.times.includes(time));

  return (
    <Panel title={TEXT.title}>
      <label class="checkbox">
        <input
          type="checkbox"
          checked={schedule !== null}
          disabled={!scheduleWhenOn}
          onChange={({ currentTarget: { checked } }) =>
            change((current) => (checked ? (current ?? scheduleWhenOn) : null))
          }
        />
        <span>
          {TEXT.enable}
          <span class="hint">{scheduleWhenOn ? TEXT.advice : TEXT.needsChannel}</span>
        </span>
      </label>
      {isChannelMissing && (
        <Notice title={CHANNEL_SETTINGS.digestStopped(schedule.channel)}>{CHANNEL_SETTINGS.digestStoppedFix}</Notice>
      )}
      {schedule && (
        <div class="schedule">
          <SavedSelect
            label={TEXT.channel}
            stored={schedule.channel}
            options={[
              ...(isChannelMissing
                ? [{ value: schedule.channel, label: CHANNEL_SETTINGS.notSetUp(schedule.channel), disabled: true }]
                : []),
              ...services.map((name) => ({ value: name, label: CHANNELS[name].name })),
            ]}
            save={(value) => changePart(() => ({ channel: value as ServiceName }))}
          />
          <fieldset>
            <legend>{TEXT.weekdays}</legend>
            <Weekdays
              chosen={schedule.weekdays}
              change={(toggleDay) => changePart(({ weekdays }) => ({ weekdays: toggleDay(weekdays) }))}
            />
          </fieldset>
          <fieldset class="field">
            <legend>{TEXT.times}</legend>
            <div class="row">
              {schedule.times.map((time, index) => (
                <span key={index} class="row time">
                  <TimeField
                    label={TEXT.time(index + 1)}
                    stored={time}
                    save={(value) =>
                      changePart(({ times }) => ({ times: times.map((each, at) => (at === index ? value : each)) }))
                    }
                  />
                  {schedule.times.length > 1 && (
                    <button
                      type="button"
                      aria-label={TEXT.removeTime(formatTimeOfDay(time))}
                      onClick={() =>
                        changePart(({ times }) => ({ times: times.length > 1 ? times.toSpliced(index, 1) : times }))
                      }
                    >
                      ×
                    </button>
                  )}
                </span>
              ))}
              {nextTime && (
                <LinkButton onClick={() => changePart(({ times }) => ({ times: [...times, nextTime] }))}>
                  {TEXT.addTime}
                </LinkButton>
              )}
            </div>
          </fieldset>
        </div>
      )}
      {schedule && (
        <label class="checkbox">
          <input
            type="checkbox"
            checked={quotesComments(settings)}
            onChange={({ currentTarget: { checked } }) => changePart(() => ({ quotesComments: checked }))}
          />
          <span>
            {TEXT.quote}
            <span class="hint">{TEXT.quoteAdvice}</span>
          </span>
        </label>
      )}
      <p>
        <a href="/dashboard.html#digest">{TEXT.preview}</a>
      </p>
    </Panel>
  );
}

/** A time that is left half typed goes back to the stored one. */
function TimeField({
  label,
  stored,
  save,
}: {
  label: string;
  stored: string;
  save(time: string): Promise<void>;
}): VNode {
  const { shown, edit, revert } = useAutosave(stored, save);
  return (
    <input
      type="time"
      aria-label={label}
      value={shown}
      onChange={({ currentTarget: { value } }) => edit(value, value !== '')}
      onBlur={revert}
    />
  );
}
