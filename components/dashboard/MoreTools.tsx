import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { FeatureTab } from '@/components/ui/feature-tab';
import { Icon } from '@/components/ui/Icon';
import { TOOL_SWITCH } from '@/components/ui/strings';
import type { Settings } from '@/lib/core/settings/types';
import { MORE_TOOLS as TEXT } from './strings';
import './more-tools.css';

/** The page that says what each optional feature does, and turns it on or off. */
export function MoreTools({ features, settings }: { features: FeatureTab[]; settings: Settings }): VNode {
  return (
    <main class="page">
      <div class="more-tools">
        <header>
          <h2>{TEXT.heading}</h2>
          <p class="muted">{TEXT.intro}</p>
        </header>
        <ul>
          {features.map((feature) => (
            <Tool key={feature.hash} feature={feature} settings={settings} />
          ))}
        </ul>
      </div>
    </main>
  );
}

function Tool({ feature, settings }: { feature: FeatureTab; settings: Settings }): VNode {
  const id = useId();
  const isOn = feature.isOn(settings);
  const automatic = feature.describeAutomatic?.(settings);
  return (
    <li class={isOn ? 'on' : undefined}>
      <span class="tool-icon">
        <Icon shape={feature.icon} />
      </span>
      <div>
        <h3>{feature.label}</h3>
        <div id={id}>
          <p class="hint">{feature.about}</p>
          {automatic && <p>{(isOn ? TOOL_SWITCH.whileOn : TOOL_SWITCH.whenOnAgain)(automatic)}</p>}
        </div>
        {isOn && <a href={feature.hash}>{TEXT.open(feature.label)}</a>}
      </div>
      <button
        type="button"
        role="switch"
        aria-label={feature.label}
        aria-describedby={id}
        aria-checked={isOn}
        onClick={() => feature.setOn(!isOn)}
      />
    </li>
  );
}
