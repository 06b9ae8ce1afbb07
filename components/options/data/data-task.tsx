// Running an import, an export or an erasure, and showing what came of it.
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { OptionsActions } from '@/components/options/actions';
import { Icon } from '@/components/ui/Icon';
import { Notice } from '@/components/ui/Notice';
import { YOUR_DATA } from '@/lib/core/backup/strings';
import { logError } from '@/lib/core/log/log';

type Result = { done: string } | { failed: string; why: string } | undefined;

interface DataTask {
  busyLabel: string;
  result: Result;
  run(busyLabel: string, work: () => Promise<Result>): Promise<void>;
}

export function useDataTask(): DataTask {
  const [busyLabel, setBusyLabel] = useState('');
  const [result, setResult] = useState<Result>(undefined);
  return {
    busyLabel,
    result,
    async run(label, work) {
      setResult(undefined);
      setBusyLabel(label);
      try {
        setResult(await work());
      } catch (error) {
        logError(error);
        setResult({ failed: YOUR_DATA.failed, why: (error as Error).message });
      }
      setBusyLabel('');
    },
  };
}

/** `picker` is a hidden file field that has to be rendered, and `chooseFile` opens it. */
export function useImport(task: DataTask, actions: OptionsActions): { picker: VNode; chooseFile(): void } {
  const input = useRef<HTMLInputElement>(null);
  const importFile = (file: File): Promise<void> =>
    task.run(YOUR_DATA.import.busy, async () => {
      const { imported, refusal } = await actions.importFile(file);
      return imported
        ? { done: YOUR_DATA.import.done(imported) }
        : { failed: YOUR_DATA.import.refused(file.name), why: `${refusal} ${YOUR_DATA.import.unchanged}` };
    });
  const picker = (
    <input
      ref={input}
      type="file"
      accept=".json,application/json"
      hidden
      onChange={({ currentTarget }) => {
        const [file] = currentTarget.files ?? [];
        // Clearing the input lets the user choose the same file again after correcting it.
        currentTarget.value = '';
        if (file) void importFile(file);
      }}
    />
  );
  return { picker, chooseFile: () => input.current?.click() };
}

export function TaskOutcome({ task: { busyLabel, result } }: { task: DataTask }): VNode {
  return (
    <div class="outcome" aria-live="polite">
      {busyLabel && <p class="muted">{busyLabel}</p>}
      {result &&
        ('done' in result ? (
          <p class="success">
            <Icon shape="check" /> {result.done}
          </p>
        ) : (
          <Notice title={result.failed}>{result.why}</Notice>
        ))}
    </div>
  );
}
