import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';

/** Copies the case and shows it, since only the user can tell whether its text may be shared. */
export function TestCase({ write }: { write(): string }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const shown = useSignal({ text: '', copied: false });
  const copy = async (): Promise<void> => {
    const text = write();
    const copied = await navigator.clipboard.writeText(`${text}\n`).then(
      () => true,
      () => false,
    );
    shown.value = { text, copied };
    dialog.current?.showModal();
  };
  return (
    <>
      <button type="button" class="button" onClick={copy}>
        Copy as a test case
      </button>
      <dialog ref={dialog} aria-labelledby="test-case">
        <form method="dialog">
          <h2 id="test-case">
            {shown.value.copied ? 'Copied as a test case' : 'The browser refused the clipboard. Copy it from here.'}
          </h2>
          <p class="muted">
            Known names, mentions, addresses and the title are replaced.{' '}
            <strong>The comments’ words and code are not</strong>, so read it before you share it. In a bug report, say
            which comment the radar has wrong.
          </p>
          <textarea readOnly aria-label="Test case" value={shown.value.text} />
          <button type="submit" class="button primary" autofocus>
            Close
          </button>
        </form>
      </dialog>
    </>
  );
}
