import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Instant } from '../../lib/model/conversation';
import type { Request } from '../../lib/model/verdict';
import { LATER_HOURS, nextMornings } from '../../lib/report/snooze';
import { RADAR } from '../../lib/text/radar';
import { formatClock, formatWeekday } from '../../lib/text/times';
import { Dialog } from '../shared/Dialog';
import { useDesk } from './desk';

const TEXT = RADAR.snooze;

export function SnoozeDialog({ item }: { item: Request }): VNode {
  const desk = useDesk();
  const typed = useSignal('');
  const isPast = useSignal(false);
  const now = Date.now();
  const choices = [
    ...LATER_HOURS.map((hours) => ({ label: TEXT.inHours(hours), until: now + hours * 3_600_000 })),
    ...nextMornings(now).map((until, index) => ({ label: index ? formatWeekday(until) : TEXT.tomorrow, until })),
  ];
  const close = (): void => {
    desk.snoozing.value = undefined;
  };
  const snooze = (until: Instant): void => {
    isPast.value = !(until > Date.now());
    if (isPast.value) return;
    // While the dialog is open, the focus cannot move on to the next row.
    document.querySelector('dialog')?.close();
    close();
    desk.decide(item, { kind: 'snoozed', until });
  };

  return (
    <Dialog heading={TEXT.heading} close={close}>
      <div class="snoozes">
        {choices.map(({ label, until }) => (
          <button key={label} type="button" onClick={() => snooze(until)}>
            {label} <span class="muted">{formatClock(until)}</span>
          </button>
        ))}
      </div>
      <form
        class="other-time"
        onSubmit={(event) => {
          event.preventDefault();
          snooze(Date.parse(typed.value));
        }}
      >
        <input
          type="datetime-local"
          aria-label={TEXT.other}
          required
          onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
        />
        <button type="submit" class="button">
          {TEXT.confirm}
        </button>
      </form>
      {isPast.value && <p role="alert">{TEXT.past}</p>}
    </Dialog>
  );
}
