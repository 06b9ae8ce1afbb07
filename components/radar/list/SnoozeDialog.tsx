import type { TargetedKeyboardEvent, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { RADAR } from '@/components/radar/strings';
import { Dialog } from '@/components/ui/Dialog';
import { formatClock, formatWeekday } from '@/lib/core/text/times';
import type { Instant } from '@/lib/core/types/conversation';
import { HOUR } from '@/lib/core/utils/time';
import { nextMornings, SNOOZE_HOURS } from '@/lib/features/radar/triage/snooze';
import './snooze-dialog.css';

const TEXT = RADAR.snooze;

const STEP_BY_KEY: Record<string, number> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 };

function moveAmongChoices(event: TargetedKeyboardEvent<HTMLButtonElement>): void {
  const step = STEP_BY_KEY[event.key];
  if (!step) return;
  event.preventDefault();
  const choices = [...(event.currentTarget.parentElement?.querySelectorAll('button') ?? [])];
  choices.at((choices.indexOf(event.currentTarget) + step) % choices.length)?.focus();
}

export function SnoozeDialog({ snooze, close }: { snooze(until: Instant): void; close(): void }): VNode {
  const [typed, setTyped] = useState('');
  const [isPast, setPast] = useState(false);
  const now = Date.now();
  const choices = [
    ...SNOOZE_HOURS.map((hours) => ({ label: TEXT.inHours(hours), until: now + hours * HOUR })),
    ...nextMornings(now).map((until, index) => ({ label: index ? formatWeekday(until) : TEXT.tomorrow, until })),
  ];
  const choose = (until: Instant): void => {
    const isInFuture = until > Date.now();
    setPast(!isInFuture);
    if (!isInFuture) return;
    // `snooze` moves the focus to the next row, which a modal dialog prevents. `close` takes effect only at the next
    // render, so the element is closed directly first.
    document.querySelector('dialog')?.close();
    close();
    snooze(until);
  };

  return (
    <Dialog heading={TEXT.heading} close={close}>
      <div class="snoozes">
        {choices.map(({ label, until }) => (
          <button key={label} type="button" onClick={() => choose(until)} onKeyDown={moveAmongChoices}>
            {label} <span class="muted">{formatClock(until)}</span>
          </button>
        ))}
      </div>
      <form
        class="other-time"
        onSubmit={(event) => {
          event.preventDefault();
          choose(Date.parse(typed));
        }}
      >
        <input
          type="datetime-local"
          aria-label={TEXT.other}
          required
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <button type="submit" class="button">
          {TEXT.confirm}
        </button>
      </form>
      {isPast && <p role="alert">{TEXT.past}</p>}
    </Dialog>
  );
}
