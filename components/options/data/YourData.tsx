import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { localDay } from '@/components/options/accounts/local-day';
import type { OptionsActions } from '@/components/options/actions';
import { Confirm } from '@/components/ui/Confirm';
import { Panel } from '@/components/ui/Panel';
import { YOUR_DATA } from '@/lib/core/backup/strings';
import { TaskOutcome, useDataTask, useImport } from './data-task';

/** The settings panel that imports, exports and erases the user's data. */
export function YourData({
  hasRepositoryList,
  actions,
}: {
  hasRepositoryList: boolean;
  actions: OptionsActions;
}): VNode {
  const [isConfirming, setIsConfirming] = useState(false);
  const task = useDataTask();
  const { chooseFile, picker } = useImport(task, actions);

  const downloadFile = (fileName: string, read: () => Promise<string>): Promise<void> =>
    task.run('', async () => {
      const href = URL.createObjectURL(new Blob([await read()], { type: 'application/json' }));
      Object.assign(document.createElement('a'), { href, download: fileName }).click();
      URL.revokeObjectURL(href);
      return undefined;
    });

  const erase = (): Promise<void> =>
    task.run(YOUR_DATA.erase.busy, async () => {
      await actions.eraseEverything();
      return { done: YOUR_DATA.erase.done };
    });

  const backupName = `pr-feedback-radar-backup-${localDay(Date.now())}.json`;
  return (
    <Panel title={YOUR_DATA.title}>
      <Task text={YOUR_DATA.import} onClick={chooseFile}>
        {!hasRepositoryList && YOUR_DATA.import.reviewRadarHint}
      </Task>
      {picker}
      <Task text={YOUR_DATA.state} onClick={() => downloadFile('state.json', actions.exportState)} />
      <Task text={YOUR_DATA.backup} onClick={() => downloadFile(backupName, actions.exportBackup)} />
      <Task text={YOUR_DATA.erase} onClick={() => setIsConfirming(true)} />
      <TaskOutcome task={task} />
      {isConfirming && (
        <Confirm
          question={{
            heading: YOUR_DATA.erase.question,
            consequences: [YOUR_DATA.erase.warning],
            confirm: YOUR_DATA.erase.confirm,
          }}
          onConfirm={erase}
          close={() => setIsConfirming(false)}
        />
      )}
    </Panel>
  );
}

interface TaskProps {
  text: { title: string; hint: string; button: string };
  onClick(): void;
  children?: ComponentChildren;
}

function Task({ text, onClick, children }: TaskProps): VNode {
  return (
    <div class="row task">
      <p class="grow">
        <strong>{text.title}</strong>
        <span class="hint">
          {text.hint} {children}
        </span>
      </p>
      <button type="button" class="button" onClick={onClick}>
        {text.button}
      </button>
    </div>
  );
}
