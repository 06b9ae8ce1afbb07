import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { Account } from '../../lib/model/account';
import { SETTINGS } from '../../lib/text/settings';
import type { OptionsActions } from './actions';
import { localDay } from './local-day';

const TEXT = SETTINGS.expiry;

export function ExpiryField({ account, save }: { account: Account; save: OptionsActions['setExpiry'] }): VNode {
  const id = useId();
  // The field is left alone while it is typed in: a year passes through 0002, 0020 and 0202.
  const initial = useSignal(account.typedExpiresAt ? localDay(account.typedExpiresAt) : '');
  const unfit = useSignal(false);
  return (
    <div class="field expiry">
      <label for={id}>{TEXT.label}</label>
      <input
        id={id}
        type="date"
        min="2020-01-01"
        max="2099-12-31"
        defaultValue={initial.value}
        aria-describedby={`${id}-hint`}
        aria-invalid={unfit.value}
        onChange={({ currentTarget: { value, validity } }) => {
          if (!validity.valid) return;
          unfit.value = false;
          void save(account, value ? Date.parse(`${value}T00:00`) : null);
        }}
        onBlur={({ currentTarget: { validity } }) => (unfit.value = !validity.valid)}
      />
      <span id={`${id}-hint`} class="hint" aria-live="polite">
        {unfit.value ? TEXT.unfit : TEXT.hint}
      </span>
    </div>
  );
}
