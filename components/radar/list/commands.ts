// What the user can do to the items of each view. The keys, a row's buttons, the bar of a selection and the buttons
// above a thread are all made from these.

import { RADAR } from '@/components/radar/strings';
import { TRIAGE_ACTIONS, triageStatus } from '@/components/radar/triage-actions';
import type { IconShape } from '@/components/ui/Icon';
import type { Instant } from '@/lib/core/types/conversation';
import { type Item, triageTargetOf, urlOf } from '@/lib/features/radar/report/items';
import type { ViewName } from '@/lib/features/radar/report/views';
import { confirmationOf } from '@/lib/features/radar/triage/marks';
import { muteKeyOf } from '@/lib/features/radar/triage/triage';
import type { TriageChange, TriageDecision, TriageKind, TriageRecord } from '@/lib/features/radar/triage/types';
import type { JudgedPull } from '@/lib/features/radar/types';

/** The items to act on, and the pull request of the first. A muted pull request may have no items. */
export interface Target {
  pull: JudgedPull;
  items: Item[];
}

export interface Command {
  key: string;
  label: string;
  icon: IconShape;
  /** Where other commands have a labelled button, this one has only its icon. */
  isMinor?: boolean;
  /** The command is not offered for a selection. */
  isForOneItem?: boolean;
  run(target: Target): void;
}

export interface CommandContext {
  decisionFor(pull: JudgedPull, item?: Item): TriageDecision | undefined;
  decide(target: Target, change: TriageChange, status: string): void;
  askForSnooze(target: Target): void;
  reply(item: Item): void;
  explain(link: string): void;
}

const TEXT = RADAR.commands;
export const REPLY_KEY = 'r';
const REPLY_ICON = { path: 'M6.5 3.5 2.5 7l4 3.5M2.5 7h6.5a4.5 4.5 0 0 1 4.5 4.5v1' };
const BRING_BACK_ICON = { path: 'M8 13V4M4.5 7.5 8 4l3.5 3.5' };

const storing = (records: TriageRecord[]): TriageChange => records.map((record) => [record.key, record]);

/** Hides the items, or with `muted` their pull requests. `until` is the end of a snooze. */
export function hide(context: CommandContext, target: Target, kind: TriageKind, until: Instant = 0): void {
  const at = Date.now();
  const decisions = target.items.map((item): TriageDecision => {
    if (kind === 'muted') return { key: muteKeyOf(item.pull), kind, at };
    return { ...triageTargetOf(item), at, ...(kind === 'snoozed' ? { kind, until } : { kind }) };
  });
  const [first] = decisions;
  if (!first) return;
  const isDismissal = kind === 'not-for-me' && target.items.every(isOwn);
  context.decide(target, storing(decisions), isDismissal ? RADAR.triage.dismissed : triageStatus(first, at));
}

/** Whether the user wrote the item's comment, so that "Not for me" would make no sense. */
export function isOwn({ kind }: Item): boolean {
  return kind === 'promise' || kind === 'sent-request';
}

export function commandsFor(view: ViewName, context: CommandContext): Command[] {
  const explain: Command = {
    key: 'w',
    label: TEXT.explain,
    icon: 'explain',
    isMinor: true,
    isForOneItem: true,
    run: ({ pull, items: [item, second] }) => context.explain(item && !second ? urlOf(item) : pull.url),
  };
  const reply: Command = {
    key: REPLY_KEY,
    label: view === 'waiting' ? TEXT.remind : TEXT.reply,
    icon: REPLY_ICON,
    isForOneItem: true,
    run: ({ items: [item] }) => item?.comment && context.reply(item),
  };
  if (view === 'hidden') return [bringBackCommand(context), explain];

  const denial = { 'not-sure': TEXT.deny, promised: TEXT.dismiss, waiting: TEXT.dismiss }[view as string];
  const triage = TRIAGE_ACTIONS.map(
    ({ kind, key, label, icon, isMinor }): Command => ({
      key,
      label: (kind === 'not-for-me' && denial) || label,
      icon,
      isMinor: isMinor || (view === 'not-sure' && kind !== 'not-for-me'),
      run: (target) => (kind === 'snoozed' ? context.askForSnooze(target) : hide(context, target, kind)),
    }),
  );
  if (view === 'to-review') return [...triage, explain];
  if (view !== 'not-sure') return [reply, ...triage, explain];
  // Yes and No stand together, ahead of the usual actions.
  const noFirst = triage.toSorted((a, b) => Number(a.isMinor) - Number(b.isMinor));
  return [confirmCommand(context), ...noFirst, reply, explain];
}

function confirmCommand({ decide }: CommandContext): Command {
  return {
    key: 'y',
    label: TEXT.confirm,
    icon: 'inbox',
    run(target) {
      const marks = target.items.flatMap(({ kind, comment }) =>
        kind === 'request' ? confirmationOf(comment, Date.now()) : [],
      );
      decide(target, storing(marks), RADAR.triage.confirmed);
    },
  };
}

function bringBackCommand({ decide, decisionFor }: CommandContext): Command {
  return {
    key: 'b',
    label: TEXT.bringBack,
    icon: BRING_BACK_ICON,
    run(target) {
      const decisions = [decisionFor(target.pull), ...target.items.map((item) => decisionFor(item.pull, item))];
      const change = decisions.flatMap((decision): TriageChange => (decision ? [[decision.key, undefined]] : []));
      decide(target, change, RADAR.triage.restored);
    },
  };
}
