import type { VNode } from 'preact';
import { Panel } from '@/components/ui/Panel';
import { SettingsLink } from '@/components/ui/SettingsLink';
import { Weekdays } from '@/components/ui/Weekdays';
import { hostKey } from '@/lib/core/utils/keys';
import { isSetUp } from '@/lib/features/backlog/rules/routes';
import { backlogRepositories } from '@/lib/features/backlog/rules/scope';
import { BACKLOG, NUDGE_CHANNELS } from '@/lib/features/backlog/strings/backlog';
import { NUDGE_COMMENTS } from '@/lib/features/backlog/strings/nudge-comments';
import { BACKLOG_SETTINGS } from '@/lib/features/backlog/strings/settings';
import type { Language, NudgeChannel } from '@/lib/features/backlog/types';
import { FieldError, type Form, FormTextField } from './form';

const TEXT = BACKLOG_SETTINGS.nudges;

export function Nudges({ form }: { form: Form }): VNode {
  const { draft, change, view } = form;
  const { settings } = view.snapshot;
  const saved = settings.backlog;
  const { 'slack-bot': bot, 'slack-webhook': webhook } = settings.channels;
  const isAvailable = (channel: NudgeChannel): boolean =>
    channel === 'slack-channel' ? Boolean(bot ?? webhook) : isSetUp(channel, settings);

  /** Choosing an automatic channel for the first time proposes automatic nudges for every current repository. */
  function choose(channel: NudgeChannel): void {
    const isFirstAutomatic = channel !== 'manual' && !Object.values(draft.repositories).includes('automatic');
    const proposed = isFirstAutomatic
      ? backlogRepositories(view.snapshot).map((each) => [hostKey(each, each), 'automatic'])
      : [];
    const slackChannel = draft.slackChannel || (channel === 'slack-channel' && !webhook && bot?.to) || '';
    change({ channel, slackChannel, repositories: { ...Object.fromEntries(proposed), ...draft.repositories } });
  }

  return (
    <Panel title={TEXT.title}>
      <fieldset class="field">
        <legend>{TEXT.channel}</legend>
        <div class="choices">
          {(Object.keys(NUDGE_CHANNELS) as NudgeChannel[]).map((channel) => (
            <label key={channel} class="choice">
              <input
                type="radio"
                name="channel"
                checked={draft.channel === channel}
                disabled={!isAvailable(channel)}
                onChange={() => choose(channel)}
              />
              <span>
                {NUDGE_CHANNELS[channel]}{' '}
                <span class="hint">{(isAvailable(channel) ? TEXT.advice : TEXT.needs)[channel]}</span>
              </span>
            </label>
          ))}
        </div>
        <p class="hint">
          {BACKLOG.whileOpen} <SettingsLink section="channels">{TEXT.setUpChannels}</SettingsLink>
        </p>
      </fieldset>
      <div class="choices">
        <div class="field">
          <label for="nudge-language">{TEXT.language}</label>
          <select
            id="nudge-language"
            value={draft.language}
            onChange={({ currentTarget }) => change({ language: currentTarget.value as Language })}
          >
            {Object.entries(NUDGE_COMMENTS).map(([language, { name }]) => (
              <option key={language} value={language} lang={language}>
                {name}
              </option>
            ))}
          </select>
        </div>
        {(bot || saved.slackChannel) && (
          <FormTextField
            form={form}
            field="slackChannel"
            label={TEXT.slackChannel}
            advice={TEXT.slackChannelAdvice}
            value={draft.slackChannel}
            onInput={(slackChannel) => change({ slackChannel })}
          />
        )}
      </div>
      <WorkingHours form={form} />
    </Panel>
  );
}

function WorkingHours({ form }: { form: Form }): VNode {
  const { workingHours } = form.draft;
  const renderTimeField = (end: 'from' | 'to'): VNode => (
    <label class="row">
      {TEXT[end]}
      <input
        type="time"
        value={workingHours[end]}
        onInput={({ currentTarget }) => form.change({ workingHours: { ...workingHours, [end]: currentTarget.value } })}
      />
    </label>
  );
  return (
    <fieldset class="field">
      <legend>{TEXT.workingHours}</legend>
      <div class="row hours">
        {renderTimeField('from')}
        {renderTimeField('to')}
        <Weekdays
          chosen={workingHours.weekdays}
          change={(toggleDay) =>
            form.change({ workingHours: { ...workingHours, weekdays: toggleDay(workingHours.weekdays) } })
          }
        />
      </div>
      <FieldError form={form} field="workingHours" />
      <span class="hint">{TEXT.workingHoursAdvice}</span>
    </fieldset>
  );
}
