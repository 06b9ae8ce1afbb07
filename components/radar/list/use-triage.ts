import { useMemo, useRef, useState } from 'preact/hooks';
import { RADAR } from '@/components/radar/strings';
import { inverseOf, withChange } from '@/lib/features/radar/triage/triage';
import type { TriageChange, TriageRecord } from '@/lib/features/radar/triage/types';

export interface Triage {
  /** The stored records, with the changes that are still being stored. */
  records: TriageRecord[];
  /** Makes a change that one Undo takes back. `onUndo` then runs too. */
  decide(change: TriageChange, message: string, onUndo: () => void): void;
  /** Makes a change that Undo passes over. */
  record(change: TriageChange): void;
  undo(): void;
  canUndo: boolean;
  /** The result of the last action, for the status line. */
  message: string;
  /** Shows the result of an action that cannot be undone. */
  notify(message: string): void;
}

interface UndoStep {
  change: TriageChange;
  onUndo(): void;
}

/** Shows each change at once, so that a row leaves in the next frame, however long storing and reading again take. */
export function useTriage(stored: TriageRecord[], save: (change: TriageChange) => Promise<void>): Triage {
  const [unsaved, setUnsaved] = useState<TriageChange[]>([]);
  const [status, setStatus] = useState({ message: '', offersUndo: false });
  const undoSteps = useRef<UndoStep[]>([]);
  const records = useMemo(() => unsaved.reduce(withChange, stored), [stored, unsaved]);
  const notify = (message: string): void => setStatus({ message, offersUndo: false });

  function record(change: TriageChange, step?: UndoStep): void {
    setUnsaved((changes) => [...changes, change]);
    save(change)
      .catch((error: Error) => {
        undoSteps.current = undoSteps.current.filter((each) => each !== step);
        notify(RADAR.triage.failed(error.message));
      })
      .finally(() => setUnsaved((changes) => changes.filter((each) => each !== change)));
  }

  return {
    records,
    record,
    decide(change, message, onUndo) {
      const step = { change: inverseOf(change, records), onUndo };
      undoSteps.current.push(step);
      setStatus({ message, offersUndo: true });
      record(change, step);
    },
    undo() {
      const step = undoSteps.current.pop();
      if (!step) return;
      setStatus({ message: '', offersUndo: true });
      record(step.change);
      step.onUndo();
    },
    // Beside "Replied", an Undo button would seem to take back the reply.
    canUndo: status.offersUndo && undoSteps.current.length > 0,
    message: status.message,
    notify,
  };
}
