import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Halt, News, Step } from '../../lib/model/review';
import { STEPS as TEXT } from '../../lib/text/review-steps';
import { formatAgo } from '../../lib/text/times';
import { Panel } from '../options/Panel';
import { Icon } from '../shared/Icon';
import { LinkButton } from '../shared/LinkButton';
import { Notice } from '../shared/Notice';
import { useFocusRescue } from '../shared/use-focus-rescue';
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
  const [accepted, setAccepted] = useState<News[]>([]);
  const root = useFocusRescue<HTMLDivElement>((div) => div.querySelector<HTMLElement>('.primary, .readable')?.focus());
  const sendOf = ({ name }: Step) => sends.find(({ about }) => about.step === name);
  const isByHand = (step: Step): boolean =>
    'payload' in step &&
    sendOf(step)?.state !== 'confirmed' &&
    Boolean(review.finishedAt || !settings.agents[step.name]);
  const left = steps.filter((step) => !isByHand(step) && sendOf(step)?.state !== 'confirmed');
  const isHeld = isBusy || isEditing;

  async function carryOut(despite: News[]): Promise<void> {
    if (isHeld) return;
    setAccepted(despite);
    setBusy(true);
    setHalt(undefined);
    setHalt(await actions.carryOut(review, despite).finally(() => setBusy(false)));
  }

  function explained(halt: Halt): VNode | null {
    switch (halt.state) {
      case 'moved':
      case 'new-status':
        return (
          <Notice title={halt.state === 'moved' ? TEXT.moved : TEXT.newStatus(halt.issue, halt.status)}>
            {TEXT.held}
            <p class="actions">
              <LinkButton onClick={again}>{TEXT.again}</LinkButton>
              <LinkButton onClick={() => carryOut([...accepted, halt.state])}>{TEXT.anyway}</LinkButton>
            </p>
          </Notice>
        );
      case 'changed':
        return <Notice title={TEXT.changed}>{TEXT.changedFix}</Notice>;
      // The step's own row says why.
      case 'unsent':
        return null;
      default:
        return <Stopped {...{ settings, actions }} stop={halt} onMended={() => setHalt(undefined)} />;
    }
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
      <div ref={root} class="run">
        <ol class="steps">
          {steps.map((step) => (
            <StepRow key={step.name} {...{ step, review, actions }} send={sendOf(step)} isByHand={isByHand(step)} />
          ))}
        </ol>
        {halt && explained(halt)}
        <div class="row">
          {!review.finishedAt && (
            <button type="button" class="button primary" aria-disabled={isHeld} onClick={() => carryOut(accepted)}>
              {isBusy ? TEXT.busy : TEXT.button(left.length, steps.length === 1, last.hasGoneOut)}
            </button>
          )}
          <p class={review.finishedAt ? 'readable' : 'hint'} role="status" tabIndex={-1}>
            {review.finishedAt && <Icon name="check" />}
            {review.finishedAt
              ? TEXT.finished(formatAgo(review.finishedAt, Date.now()), steps.some(isByHand))
              : !isBusy && (isEditing ? TEXT.editing : last.hasGoneOut ? TEXT.resumes : TEXT.unwritten)}
          </p>
        </div>
      </div>
    </Panel>
  );
}
