import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { RADAR } from '../../lib/text/radar';
import { Dialog } from '../shared/Dialog';
import type { RadarActions } from './desk';

const TEXT = RADAR.keys;

export function Shortcuts({
  readShortcut,
  close,
}: {
  readShortcut: RadarActions['readShortcut'];
  close(): void;
}): VNode {
  const shortcut = useSignal<string | undefined>(undefined);
  useEffect(() => void readShortcut().then((keys) => (shortcut.value = keys)), []);
  return (
    <Dialog heading={TEXT.heading} close={close}>
      <dl class="shortcuts">
        {[...TEXT.rows, [shortcut.value || TEXT.noShortcut, TEXT.popup]].flatMap(([keys = '', does]) => [
          <dt key={keys}>
            {keys.split(', ').map((key) => (
              <kbd key={key} class="key">
                {key}
              </kbd>
            ))}
          </dt>,
          <dd key={does}>{does}</dd>,
        ])}
      </dl>
      <button type="button" class="button" onClick={close}>
        {TEXT.close}
      </button>
    </Dialog>
  );
}
