import { useLayoutEffect } from 'preact/hooks';

/** A capital letter stands for Shift and that letter, so that Caps Lock does not turn one action into another. */
function nameOf({ key, shiftKey }: KeyboardEvent): string {
  if (!/^[a-z]$/i.test(key)) return key;
  return shiftKey ? key.toUpperCase() : key.toLowerCase();
}

/**
 * Runs the action of a plain key, unless it is being typed into a field or a dialog is open. A key that is held down
 * acts once, unless it is in `repeatingKeys`.
 */
export function useKeyboardShortcuts(actions: Record<string, () => void>, repeatingKeys: string[] = []): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const { target, ctrlKey, metaKey, altKey } = event;
      const isTyping = target instanceof Element && target.matches('input:not([type="checkbox"]), select, textarea');
      if (isTyping || ctrlKey || metaKey || altKey || document.querySelector('dialog[open]')) return;
      const name = nameOf(event);
      if (!Object.hasOwn(actions, name)) return;
      event.preventDefault();
      if (!event.repeat || repeatingKeys.includes(name)) actions[name]?.();
    };
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  });
}
