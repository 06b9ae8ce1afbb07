import type { VNode } from 'preact';
import type { Settings } from '../../lib/model/settings';
import { SETTINGS } from '../../lib/text/settings';
import type { OptionsActions } from './actions';

const TEXT = SETTINGS.scanning;

const WINDOWS = [7, 14, 30, null] as const;
const INTERVALS = [1, 3, 5, 10, 15, 30];

export function Preferences({
  settings,
  change,
}: {
  settings: Settings;
  change: OptionsActions['changeSettings'];
}): VNode {
  return (
    <div class="choices">
      <div class="field">
        <label for="window">{TEXT.window}</label>
        <select
          id="window"
          onChange={({ currentTarget: { selectedIndex } }) =>
            change(() => ({ windowDays: WINDOWS[selectedIndex] ?? null }))
          }
        >
          {WINDOWS.map((days) => (
            <option key={days} selected={days === settings.windowDays}>
              {days ? TEXT.lastDays(days) : TEXT.anyTime}
            </option>
          ))}
        </select>
        <p class="hint">{TEXT.windowHint}</p>
      </div>
      <div class="field">
        <label for="interval">{TEXT.interval}</label>
        <select
          id="interval"
          value={settings.scanMinutes}
          onChange={({ currentTarget: { value } }) => change(() => ({ scanMinutes: Number(value) }))}
        >
          {INTERVALS.map((minutes) => (
            <option key={minutes} value={minutes}>
              {TEXT.minutes(minutes)}
            </option>
          ))}
        </select>
        <p class="hint">{TEXT.intervalHint}</p>
      </div>
    </div>
  );
}
