import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';
import { LONGEST_WORDS } from '../../lib/review/rules/outcome';
import { oneLine } from '../../lib/text/one-line';
import { SaveOrCancel } from '../shared/SaveOrCancel';

interface Props {
  /** Gets each field's text by its name. */
  save(typed: (name: string) => string): Promise<void>;
  close(): void;
  children: ComponentChildren;
}

/** Changes a part of a draft. What is typed stays in the form until it is saved. */
export function EditForm({ save, close, children }: Props): VNode {
  async function submit(event: Event & { currentTarget: HTMLFormElement }): Promise<void> {
    event.preventDefault();
    const form = event.currentTarget;
    // To `required`, spaces alone are text.
    for (const area of form.querySelectorAll('textarea')) area.value = area.value.trim();
    if (!form.reportValidity()) return;
    const data = new FormData(form);
    await save((name) => oneLine(String(data.get(name)), LONGEST_WORDS));
    close();
  }
  return (
    <form onSubmit={submit} onKeyDown={({ key, isComposing }) => key === 'Escape' && !isComposing && close()}>
      {children}
      <SaveOrCancel cancel={close} />
    </form>
  );
}

export function Words({ label, name, text }: Record<'label' | 'name' | 'text', string>): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <textarea id={id} name={name} rows={3} required maxLength={LONGEST_WORDS} defaultValue={text} />
    </div>
  );
}
