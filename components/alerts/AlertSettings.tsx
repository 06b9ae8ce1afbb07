import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { QuietHours } from '../../lib/model/alerts';
import type { Settings } from '../../lib/model/settings';
import { ALERTS } from '../../lib/text/alerts';
import type { OptionsActions } from '../options/actions';
import { Panel } from '../options/Panel';
import { Notice } from '../shared/Notice';

const TEXT = ALERTS.settings;
const USUAL: QuietHours = { from: '18:00', to: '09:00' };

export function AlertSettings({
  settings,
  change,
}: {
  settings: Settings;
  change: OptionsActions['changeSettings'];
}): VNode {
  const { alerts, quietHours } = settings;
  const refused = useSignal(false);
  const timeField = (hours: QuietHours, end: keyof QuietHours): VNode => (
    <div class="field">
      <label for={`quiet-${end}`}>{TEXT[end]}</label>
      <input
        id={`quiet-${end}`}
        type="time"
        required
        defaultValue={hours[end]}
        onChange={({ currentTarget: { value } }) => {
          const changed = { ...hours, [end]: value };
          refused.value = !value || changed.from === changed.to;
          if (!refused.value) void change(() => ({ quietHours: changed }));
        }}
      />
    </div>
  );

  return (
    <Panel title={TEXT.title}>
      <div class="choices">
        <label class="choice">
          <input
            type="checkbox"
            checked={alerts}
            onChange={({ currentTarget: { checked } }) => change(() => ({ alerts: checked }))}
          />
          <span>
            {TEXT.on} <span class="hint">{TEXT.onAdvice}</span>
          </span>
        </label>
        <label class="choice">
          <input
            type="checkbox"
            disabled={!alerts}
            checked={quietHours !== null}
            onChange={({ currentTarget: { checked } }) => change(() => ({ quietHours: checked ? USUAL : null }))}
          />
          <span>
            {TEXT.quiet} <span class="hint">{TEXT.quietAdvice}</span>
          </span>
        </label>
      </div>
      {alerts && quietHours && (
        <div class="choices">
          {timeField(quietHours, 'from')}
          {timeField(quietHours, 'to')}
        </div>
      )}
      {alerts && quietHours && refused.value && <Notice title={TEXT.sameTime} />}
    </Panel>
  );
}
