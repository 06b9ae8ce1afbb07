import { useRef, useState } from 'preact/hooks';
import { RADAR } from '@/components/radar/strings';
import { inverseOf } from '@/lib/features/radar/triage/triage';
import type { TriageChange, TriageRecord } from '@/lib/features/radar/triage/types';

export interface Decision {
  change: TriageChange;
  /** The keys of the items, or of the pull requests, that the change takes out of the list. */
  leavingKeys: string[];
  /** What the status line says. */
  message: string;
  onUndone(): void;
}

export interface Triage {
  /** The decisions that are still being stored. Their rows leave at once, however long that takes. */
  unsaved: Decision[];
  /** Makes a change that one Undo takes back. */
  decide(decision: Decision): void;
  /** Makes a change that Undo passes over. */
  record(change: TriageChange): void;
  undo(): void;
  canUndo: boolean;
  /** The result of the last action, for the status line. */
  message: string;
  /** Shows the result of an action that cannot be undone. */
  notify(message: string): void;
}

export function useTriage(records: TriageRecord[], save: (change: TriageChange) => Promise<void>): Triage {
  const [unsaved, setUnsaved] = useState<Decision[]>([]);
  const [status, setStatus] = useState({ message: '', offersUndo: false });
  const undoSteps = useRef<Pick<Decision, 'change' | 'onUndone'>[]>([]);
  const notify = (message: string): void => setStatus({ message, offersUndo: false });
  const showError = (error: Error): void => notify(RADAR.triage.failed(error.message));

  return {
    unsaved,
    decide(decision) {
      const step = { change: inverseOf(decision.change, records), onUndone: decision.onUndone };
      undoSteps.current.push(step);
      setStatus({ message: decision.message, offersUndo: true });
      setUnsaved((all) => [...all, decision]);
      save(decision.change)
        .catch((error: Error) => {
          undoSteps.current = undoSteps.current.filter((each) => each !== step);
          showError(error);
        })
        .finally(() => setUnsaved((all) => all.filter((each) => each !== decision)));
    },
    record: (change) => save(change).catch(showError),
    undo() {
      const step = undoSteps.current.pop();
      if (!step) return;
      setStatus({ message: '', offersUndo: true });
      save(step.change).then(step.onUndone, showError);
    },
    // Beside "Replied", an Undo button would seem to take back the reply.
    canUndo: status.offersUndo && undoSteps.current.length > 0,
    message: status.message,
    notify,
  };
}
