import type { VNode } from 'preact';
import { FIRST_RUN as TEXT } from '@/components/options/strings';
import { Icon } from '@/components/ui/Icon';

export const STEPS = ['connect', 'choose', 'report'] as const;
export type Step = (typeof STEPS)[number];

interface Props {
  current: Step;
  /** The steps before this one are done, and those after it cannot be opened yet. */
  furthest: Step;
  go(step: Step): void;
}

export function StepList({ current, furthest, go }: Props): VNode {
  const doneCount = STEPS.indexOf(furthest);
  return (
    <ol class="step-list" aria-label={TEXT.label}>
      {STEPS.map((step, index) => (
        <li key={step} class={index < doneCount ? 'done' : undefined}>
          <button
            type="button"
            aria-label={TEXT.stepLabel(index + 1, TEXT.steps[step].name)}
            aria-current={step === current && 'step'}
            disabled={index > doneCount}
            onClick={() => go(step)}
          >
            <span class="step-number">
              {index < doneCount && step !== current ? <Icon shape="check" /> : index + 1}
            </span>
            {TEXT.steps[step].name}
          </button>
        </li>
      ))}
    </ol>
  );
}
