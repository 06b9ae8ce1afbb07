import { createContext } from 'preact';
import { useContext, useRef, useState } from 'preact/hooks';
import type { Instant } from '@/lib/core/types/conversation';
import type { FeedbackRequest } from '@/lib/features/radar/engine/types';
import { hiddenBy, inverseOf, muteKeyOf } from '@/lib/features/radar/triage/triage';
import type { TriageChange, TriageDecision, TriageKind } from '@/lib/features/radar/triage/types';
import type { JudgedPull, Snapshot } from '@/lib/features/radar/types';
import { focusNextRow, focusRow, keyCovers } from './focus';
import { RADAR } from './strings';
import { triageStatus } from './triage-actions';

export interface RadarActions {
  scan(): void;
  openSettings(): void;
  /** Opens the explanation of the pull request in the active tab, or else a list to choose from. */
  explain(): void;
  markSeen(item: FeedbackRequest): void;
  changeTriage(change: TriageChange): Promise<void>;
  /** The browser's shortcut for the popup, if it has one. */
  readShortcut(): Promise<string | undefined>;
}

/** The triage state and commands that the list and all of its rows share. */
export interface TriageController {
  /** The decision that hides an item now or, without an item, the mute of its pull request. */
  decisionFor(pull: JudgedPull, item?: FeedbackRequest): TriageDecision | undefined;
  /** Runs a triage action. A snooze first asks for its time. */
  apply(kind: TriageKind, pull: JudgedPull, item: FeedbackRequest): void;
  snooze(item: FeedbackRequest, until: Instant): void;
  /** Deletes a decision, so that what it hides is listed again. */
  restore(decision: TriageDecision): void;
  undo(): void;
  canUndo: boolean;
  /** The result of the last action, for the status line. */
  message: string;
  /** The item for which the snooze dialog is open. */
  snoozeTarget: FeedbackRequest | undefined;
  closeSnoozeDialog(): void;
  /** The item whose thread is shown. The popup has no room for a thread, and so no selection. */
  selection?: { key: string | undefined; select(key: string): void };
}

export const TriageContext = createContext<TriageController | undefined>(undefined);

export function useTriage(): TriageController {
  const triage = useContext(TriageContext);
  if (!triage) throw new Error('A row is outside the radar.');
  return triage;
}

/** Creates the controller, which `Radar` provides to its rows through `TriageContext`. */
export function useTriageController(
  snapshot: Snapshot,
  { changeTriage }: RadarActions,
  selection?: TriageController['selection'],
): TriageController {
  const [message, setMessage] = useState('');
  // Each entry resolves to the change that undoes one decision. It is pushed before the decision is stored, so that a
  // quick undo takes back this decision and not the one before.
  const { current: undoStack } = useRef<Promise<TriageChange | undefined>[]>([]);
  // The keys of the decisions that are being stored. A row stays on screen until then, and a second keystroke must not
  // replace its decision.
  const { current: savingKeys } = useRef(new Set<string>());
  const [canUndo, setCanUndo] = useState(false);
  const [snoozeTarget, setSnoozeTarget] = useState<FeedbackRequest>();
  const showError = (error: Error): void => setMessage(RADAR.triage.failed(error.message));

  function save(key: string, decision: TriageDecision | undefined): void {
    if ([...savingKeys].some((each) => keyCovers(each, key))) return;
    savingKeys.add(key);
    const correctFocus = focusNextRow(key);
    const saved = changeTriage([[key, decision]]).then(
      () => {
        const undo = inverseOf([[key, decision]], snapshot.triage);
        correctFocus();
        setCanUndo(undoStack.length > 0);
        setMessage(decision ? triageStatus(decision, Date.now()) : RADAR.triage.restored);
        return undo;
      },
      (error: Error) => void showError(error),
    );
    undoStack.push(saved.finally(() => savingKeys.delete(key)));
  }

  return {
    decisionFor: hiddenBy(snapshot.triage, Date.now()),
    apply(kind, pull, item) {
      if (kind === 'snoozed') setSnoozeTarget(item);
      else if (kind === 'muted') save(muteKeyOf(pull), { key: muteKeyOf(pull), kind, at: Date.now() });
      else save(item.key, { ...decisionFields(item), kind });
    },
    snooze: (item, until) => save(item.key, { ...decisionFields(item), kind: 'snoozed', until }),
    restore: ({ key }) => save(key, undefined),
    async undo() {
      const change = await undoStack.pop();
      setCanUndo(undoStack.length > 0);
      setMessage('');
      if (!change) return;
      const [key] = change[0] ?? [];
      await changeTriage(change).then(() => focusRow(key), showError);
    },
    canUndo,
    message,
    snoozeTarget,
    closeSnoozeDialog: () => setSnoozeTarget(undefined),
    selection,
  };
}

function decisionFields({ key, contentHash, wordingHash }: FeedbackRequest) {
  return { key, contentHash, wordingHash, at: Date.now() };
}
