import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { SETTINGS } from '@/components/options/strings';
import type { TokenAccess } from '@/lib/core/types/account';
import type { Forge } from '@/lib/core/types/conversation';
import { FORGE_SETUP, FORGES } from '@/lib/integrations/forges/descriptions';

const TEXT = SETTINGS.signIn;

interface Props {
  forge: Forge;
  access: TokenAccess;
  onChange(access: TokenAccess): void;
}

/** Chooses which token the link and the steps lead to. What a pasted token may do is up to the forge. */
export function TokenAccessChoice({ forge, access, onChange }: Props): VNode {
  const name = useId();
  const renderOption = (value: TokenAccess, label: string, hint: string): VNode => (
    <label class="choice">
      <input type="radio" name={name} checked={access === value} onChange={() => onChange(value)} />
      <span>
        <strong>{label}</strong> <span class="hint">{hint}</span>
      </span>
    </label>
  );
  return (
    <div class="choices" role="radiogroup" aria-label={TEXT.access}>
      {renderOption('read', TEXT.readOnly, TEXT.readOnlyHint(FORGES[forge].name))}
      {renderOption('reply', TEXT.readAndReply, FORGE_SETUP[forge].signIn.replyAccess)}
    </div>
  );
}
