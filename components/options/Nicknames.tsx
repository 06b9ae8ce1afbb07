import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Snapshot } from '../../lib/model/records';
import { readNicknames } from '../../lib/report/nicknames';
import { Notice } from '../shared/Notice';
import type { OptionsActions } from './actions';
import { TextField } from './TextField';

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
      <TextField label="Other names that people call you" value={typed} placeholder="Separated by commas">
        <button type="submit" class="button" disabled={typed.value === saved}>
          Save names
        </button>
      </TextField>
      <p class="hint">
        “Name, can you confirm?” counts like a mention, unless somebody else there has that name. Already known:{' '}
        {known.join(', ')}.
      </p>
      {refusal.value && <Notice title="The names were not saved.">{refusal.value}</Notice>}
    </form>
  );
}
