import type { VNode } from 'preact';
import type { Settings } from '../../lib/model/settings';
import { plural } from '../../lib/text/report';
import type { OptionsActions } from './actions';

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
        <label for="window">Pull requests opened</label>
        <select
          id="window"
          onChange={({ currentTarget: { selectedIndex } }) =>
            change(() => ({ windowDays: WINDOWS[selectedIndex] ?? null }))
          }
        >
          {WINDOWS.map((days) => (
            <option key={days} selected={days === settings.windowDays}>
              {days ? `In the last ${days} days` : 'At any time'}
            </option>
          ))}
        </select>
        <p class="hint">Requests on earlier ones stay under “Older”, off the badge.</p>
      </div>
      <div class="field">
        <label for="interval">Scan every</label>
        <select
          id="interval"
          value={settings.scanMinutes}
          onChange={({ currentTarget: { value } }) => change(() => ({ scanMinutes: Number(value) }))}
        >
          {INTERVALS.map((minutes) => (
            <option key={minutes} value={minutes}>
              {plural(minutes, 'minute')}
            </option>
          ))}
        </select>
        <p class="hint">While the browser is open.</p>
      </div>
    </div>
  );
}
