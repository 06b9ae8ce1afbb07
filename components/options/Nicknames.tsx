import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Snapshot } from '../../lib/model/records';
import { readNicknames } from '../../lib/report/nicknames';
import { SETTINGS } from '../../lib/text/settings';
import { Notice } from '../shared/Notice';
import type { OptionsActions } from './actions';
import { TextField } from './TextField';

const TEXT = SETTINGS.names;

export function Nicknames({
  snapshot,
  change,
}: {
  snapshot: Snapshot;
  change: OptionsActions['changeSettings'];
}): VNode {
  const saved = snapshot.settings.nicknames.join(', ');
  const typed = useSignal(saved);
  const refusal = useSignal<string | undefined>(undefined);
  const known = [...new Set(snapshot.accounts.map(({ user }) => user.name ?? user.handle))];

  const save = async (event: Event): Promise<void> => {
    event.preventDefault();
    const read = readNicknames(typed.value);
    refusal.value = read.refusal;
    if (!read.nicknames) return;
    await change(() => ({ nicknames: read.nicknames }));
    typed.value = read.nicknames.join(', ');
  };

  return (
    <form class="field" onSubmit={save}>
      <TextField label={TEXT.label} value={typed} placeholder={TEXT.placeholder}>
        <button type="submit" class="button" disabled={typed.value === saved}>
          {TEXT.save}
        </button>
      </TextField>
      <p class="hint">{TEXT.hint(known)}</p>
      {refusal.value && <Notice title={TEXT.notSaved}>{refusal.value}</Notice>}
    </form>
  );
}
