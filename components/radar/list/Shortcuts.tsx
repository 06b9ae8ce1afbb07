import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { RADAR } from '@/components/radar/strings';
import { TRIAGE_ACTIONS } from '@/components/radar/triage-actions';
import { Dialog } from '@/components/ui/Dialog';
import type { RadarActions } from './use-list';
import './shortcuts.css';

const TEXT = RADAR.keys;

type KeyGroup = keyof typeof TEXT.groups;

export interface KeyHelp {
  keys: string[];
  help: string;
}

interface Props {
  /** The keys that only this page has. */
  pageKeys: KeyHelp[];
  readShortcut: RadarActions['readShortcut'];
  close(): void;
}

export function Shortcuts({ pageKeys, readShortcut, close }: Props): VNode {
  const [popupShortcut, setPopupShortcut] = useState<string>();
  useEffect(() => void readShortcut().then(setPopupShortcut), []);
  const groups: Record<KeyGroup, KeyHelp[]> = {
    move: [
      { keys: ['j', 'k'], help: TEXT.move },
      { keys: ['→', '←'], help: TEXT.fold },
      { keys: ['1–6'], help: TEXT.views },
      { keys: ['/'], help: TEXT.search },
      { keys: ['w'], help: RADAR.commands.explain },
      { keys: [popupShortcut || TEXT.noShortcut], help: TEXT.popup },
    ],
    answer: [{ keys: ['Enter'], help: TEXT.open }, { keys: ['r'], help: TEXT.reply }, ...pageKeys],
    triage: [
      ...TRIAGE_ACTIONS.map(({ key, help }) => ({ keys: [key], help })),
      { keys: ['Shift+E'], help: TEXT.wholePull },
      { keys: ['y', 'n'], help: TEXT.confirm },
      { keys: ['b'], help: RADAR.commands.bringBack },
      { keys: ['u'], help: TEXT.undo },
    ],
    select: [
      { keys: ['x'], help: TEXT.select },
      { keys: ['Shift+J/K'], help: TEXT.extend },
      { keys: ['a'], help: TEXT.selectPull },
    ],
  };
  return (
    <Dialog heading={TEXT.heading} close={close}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The list scrolls in a small window, so it takes the focus first. */}
      <div class="shortcuts" tabIndex={0}>
        {Object.entries(groups).map(([group, rows]) => (
          <section key={group}>
            <h3>{TEXT.groups[group as KeyGroup]}</h3>
            <dl>
              {rows.flatMap(({ keys, help }) => [
                <dt key={keys.join()}>
                  {keys.map((key) => (
                    <kbd key={key} class="key">
                      {key}
                    </kbd>
                  ))}
                </dt>,
                <dd key={help}>{help}</dd>,
              ])}
            </dl>
          </section>
        ))}
      </div>
      <button type="button" class="button" onClick={close}>
        {TEXT.close}
      </button>
    </Dialog>
  );
}
