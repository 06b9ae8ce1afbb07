import type { VNode } from 'preact';
import type { Settings } from '@/lib/core/settings/types';
import type { FeatureTab } from './feature-tab';
import { TOOL_SWITCH as TEXT } from './strings';

/** Tells somebody who came by a tool's address that the tool is off, and offers to turn it on. */
export function ToolOffNotice({ feature, settings }: { feature: FeatureTab; settings: Settings }): VNode | null {
  if (feature.isOn(settings)) return null;
  const automatic = feature.describeAutomatic?.(settings);
  return (
    <div class="tool-off row" role="note">
      <p class="grow">
        <b>{TEXT.isOff(feature.label)}</b> {TEXT.offAdvice} {automatic && TEXT.whenOnAgain(automatic)}
      </p>
      <button type="button" class="button" onClick={() => feature.setOn(true)}>
        {TEXT.turnOn(feature.label)}
      </button>
    </div>
  );
}
