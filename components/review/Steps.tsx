import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Halt, Step } from '../../lib/model/review';
import { STEPS as TEXT } from '../../lib/text/review-steps';
import { formatAgo } from '../../lib/text/times';
import { Panel } from '../options/Panel';
import { Icon } from '../shared/Icon';
import { LinkButton } from '../shared/LinkButton';
import { Notice } from '../shared/Notice';
import type { LastReview, ReviewProps } from './actions';
import { StepRow } from './StepRow';
import { Stopped } from './Stopped';

interface Props extends ReviewProps {
  last: LastReview;
  isEditing: boolean;
  isBusy: boolean;
  setBusy(busy: boolean): void;
  again(): void;
}

/** Everything that publishing the review writes, and the one button that does it. */
export function Steps({ last, settings, actions, isEditing, isBusy, setBusy, again }: Props): VNode {
  const { review, steps, sends } = last;
  const [halt, setHalt] = useState<Halt>();
  const sendOf = ({ name }: Step) => sends.find(({ about }) => about.step === name);
  const isByHand = (step: Step): boolean =>
    'payload' in step &&
    sendOf(step)?.state !== 'confirmed' &&
    Boolean(review.finishedAt || !settings.agents[step.name]);
  const left = steps.filter((step) => !isByHand(step) && sendOf(step)?.state !== 'confirmed');
  const isHeld = isBusy || isEditing;

  async function carryOut(despitePush: boolean): Promise<void> {
    if (isHeld) return;
    setBusy(true);
    setHalt(undefined);
    setHalt(await actions.carryOut(review, despitePush).finally(() => setBusy(false)));
  }

  if (!steps.length) {
    return (
      <Panel title={TEXT.title}>
        <p class="muted">{TEXT.undecided}</p>
      </Panel>
    );
  }
  return (
    <Panel title={TEXT.title}>
      <ol class="steps">
        {steps.map((step) => (
          <StepRow key={step.name} {...{ step, review, actions }} send={sendOf(step)} isByHand={isByHand(step)} />
        ))}
      </ol>
      {halt?.state === 'moved' && (
        <Notice title={TEXT.moved}>
          {TEXT.movedFix}
          <p class="actions">
            <LinkButton onClick={again}>{TEXT.again}</LinkButton>
            <LinkButton onClick={() => carryOut(true)}>{TEXT.anyway}</LinkButton>
          </p>
        </Notice>
      )}
      {halt?.state === 'changed' && <Notice title={TEXT.changed}>{TEXT.changedFix}</Notice>}
      {halt && halt.state !== 'moved' && halt.state !== 'changed' && halt.state !== 'unsent' && (
        <Stopped {...{ settings, actions }} stop={halt} onMended={() => setHalt(undefined)} />
      )}
      <div class="row">
        {!review.finishedAt && (
          <button type="button" class="button primary" aria-disabled={isHeld} onClick={() => carryOut(false)}>
            {isBusy ? TEXT.busy : TEXT.button(left.length, steps.length === 1, last.hasGoneOut)}
          </button>
        )}
        <p class={review.finishedAt ? 'readable' : 'hint'} role="status">
          {review.finishedAt && <Icon name="check" />}
          {review.finishedAt
            ? TEXT.finished(formatAgo(review.finishedAt, Date.now()), steps.some(isByHand))
            : !isBusy && (isEditing ? TEXT.editing : last.hasGoneOut ? TEXT.resumes : TEXT.unwritten)}
        </p>
      </div>
    </Panel>
  );
}
