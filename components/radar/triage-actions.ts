// Triage actions are the ways in which the user can hide an item: mark it done, snooze it, and so on. This file gives
// each one its icon, keyboard shortcut and text, which every list reads from here. To add an action, add its name to
// `TRIAGE_KINDS` and a row to `ACTIONS`.

import type { IconShape } from '@/components/ui/Icon';
import { formatClock, formatDay, formatWeekday } from '@/lib/core/text/times';
import type { Instant } from '@/lib/core/types/conversation';
import { TRIAGE_KINDS, type TriageDecision, type TriageKind } from '@/lib/features/radar/triage/types';

interface TriageAction {
  icon: IconShape;
  /** The keyboard shortcut. */
  key: string;
  /** The button's label. */
  label: string;
  /** The description in the list of keyboard shortcuts. The default is `label`. */
  help?: string;
  /** The word for an item that this action has hidden, in the Hidden view and beside Undo. The default is `label`. */
  status?: string;
  /** Above a thread, where most actions have a labelled button, this one has only its icon. */
  isMinor?: boolean;
}

const ACTIONS: Record<TriageKind, TriageAction> = {
  done: { icon: 'check', key: 'e', label: 'Done' },
  snoozed: { icon: 'clock', key: 's', label: 'Snooze', status: 'Snoozed' },
  'not-for-me': { icon: 'cross', key: 'n', label: 'Not for me' },
  muted: {
    icon: { path: 'M4.3 5.6V9L3 11.5h8M6.8 13.7h2.4M6 3a3.75 3.75 0 0 1 5.7 3.2V8.5M2.5 2.5l11 11' },
    key: 'm',
    label: 'Mute this pull request',
    help: 'Mute its pull request',
    status: 'Muted',
    isMinor: true,
  },
};

/** The actions in the order of their buttons. */
export const TRIAGE_ACTIONS = TRIAGE_KINDS.map((kind) => {
  const action = ACTIONS[kind];
  return { kind, ...action, help: action.help ?? action.label };
});

/** Describes a decision, for example as "Done" or "Snoozed until Monday 3 September, 09:00". */
export function triageStatus(decision: TriageDecision, now: Instant): string {
  const { label, status = label } = ACTIONS[decision.kind];
  if (!('until' in decision)) return status;
  const { until } = decision;
  return `${status} until ${formatWeekday(until)} ${formatDay(until, now)}, ${formatClock(until)}`;
}
