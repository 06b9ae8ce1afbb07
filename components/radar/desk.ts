import { type Signal, useSignal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Instant } from '../../lib/model/conversation';
import type { JudgedPull, LedgerEntry, Snapshot } from '../../lib/model/records';
import type { Triage, TriageChange } from '../../lib/model/triage';
import type { Request } from '../../lib/model/verdict';
import { hiddenBy, muteKeyOf } from '../../lib/report/triage';
import { RADAR } from '../../lib/text/radar';
import { focusPast } from './focus';

export interface RadarState {
  snapshot: Snapshot;
  /** As it was when the page opened, so that New holds still while it is being read. */
  ledger: ReadonlyMap<string, LedgerEntry>;
  scanning: boolean;
}

export interface RadarActions {
  scan(): void;
  openSettings(): void;
  /** Opens the explanation of the pull request in front, or else a choice of them. */
  explain(): void;
  markSeen(item: Request): void;
  /** Gives the change that undoes it. */
  changeTriage(change: TriageChange): Promise<TriageChange>;
  /** The browser's shortcut for the popup, if it has one. */
  readShortcut(): Promise<string | undefined>;
}

/** What every row of the list can do to its request. */
export interface Desk {
  triageOf(pull: JudgedPull, item?: Request): Triage | undefined;
  decide(item: Request, decision: { kind: 'done' | 'not-for-me' } | { kind: 'snoozed'; until: Instant }): void;
  mute(pull: JudgedPull): void;
  bringBack(triage: Triage): void;
  undo(): void;
  /** What was last done, or went wrong. */
  said: Signal<string>;
  undos: Signal<TriageChange[]>;
  /** The item whose snooze is being chosen. */
  snoozing: Signal<Request | undefined>;
  /** The key of the item whose thread is shown. Absent where there is no room for one. */
  selected?: Signal<string | undefined>;
}

export const DeskContext = createContext<Desk | undefined>(undefined);

export function useDesk(): Desk {
  const desk = useContext(DeskContext);
  if (!desk) throw new Error('A row is outside the radar.');
  return desk;
}

export function useNewDesk({ triage }: Snapshot, { changeTriage }: RadarActions, selected?: Desk['selected']): Desk {
  const said = useSignal('');
  const undos = useSignal<TriageChange[]>([]);
  const fail = (error: Error): void => {
    said.value = RADAR.triage.failed(error.message);
  };
  const keep = (key: string, decision: Triage | undefined): void => {
    focusPast(key);
    changeTriage([[key, decision]]).then((undo) => {
      undos.value = [...undos.value, undo];
      said.value = decision ? RADAR.triage.state(decision, Date.now()) : RADAR.triage.broughtBack;
    }, fail);
  };
  return {
    triageOf: hiddenBy(triage, Date.now()),
    decide: ({ key, contentHash, wordingHash }, decision) =>
      keep(key, { key, contentHash, wordingHash, at: Date.now(), ...decision }),
    mute: (pull) => keep(muteKeyOf(pull), { key: muteKeyOf(pull), kind: 'muted', at: Date.now() }),
    bringBack: ({ key }) => keep(key, undefined),
    undo() {
      const last = undos.value.at(-1);
      undos.value = undos.value.slice(0, -1);
      said.value = '';
      if (last) changeTriage(last).catch(fail);
    },
    said,
    undos,
    snoozing: useSignal<Request | undefined>(undefined),
    selected,
  };
}
