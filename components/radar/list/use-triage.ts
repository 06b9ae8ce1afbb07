import { useState } from 'preact/hooks';
import { RADAR } from '@/components/radar/strings';
import { inverseOf } from '@/lib/features/radar/triage/triage';
import type { TriageChange, TriageRecord } from '@/lib/features/radar/triage/types';

export interface Decision {
  change: TriageChange;
  /** The keys of the items, or of the pull requests, that the change takes out of the list. */
  leavingKeys: string[];
  /** What the status line says. */
  message: string;
  /** The row to go to after an Undo. */
  returnKey: string | undefined;
}

export interface Triage {
  /** The decisions that are still being stored. Their rows leave at once, however long that takes. */
  unsaved: Decision[];
  /** Makes a change that one Undo takes back. */
  decide(decision: Decision): void;
  /** Makes a change that Undo passes over. */
  record(change: TriageChange): void;
  /** Resolves to the key of the row to go to, once the change is stored. */
  undo(): Promise<string | undefined>;
  canUndo: boolean;
  /** The result of the last action, for the status line. */
  message: string;
  /** Shows the result of an action that cannot be undone. */
  notify(message: string): void;
}

/** These last as long as the page, which may show another tab in between. */
let undoSteps: Omit<Decision, 'leavingKeys'>[] = [];

export function useTriage(records: TriageRecord[], save: (change: TriageChange) => Promise<void>): Triage {
  const [unsaved, setUnsaved] = useState<Decision[]>([]);
  const [status, setStatus] = useState({ message: '', offersUndo: true });
  const notify = (message: string): void => setStatus({ message, offersUndo: false });
  const showError = (error: Error): void => notify(RADAR.triage.failed(error.message));

  return {
    unsaved,
    decide(decision) {
      const step = { ...decision, change: inverseOf(decision.change, records) };
      undoSteps.push(step);
      setStatus({ message: decision.message, offersUndo: true });
      setUnsaved((all) => [...all, decision]);
      save(decision.change)
        .catch((error: Error) => {
          undoSteps = undoSteps.filter((each) => each !== step);
          showError(error);
        })
        .finally(() => setUnsaved((all) => all.filter((each) => each !== decision)));
    },
    record: (change) => save(change).catch(showError),
    async undo() {
      const step = undoSteps.pop();
      if (!step) return undefined;
      setStatus({ message: RADAR.triage.undone(step.message), offersUndo: true });
      await save(step.change).catch(showError);
      return step.returnKey;
    },
    // Beside "Replied", an Undo button would seem to take back the reply.
    canUndo: status.offersUndo && undoSteps.length > 0,
    message: status.message,
    notify,
  };
}
