import { useLayoutEffect, useRef } from 'preact/hooks';

/**
 * Holds what the user types between asking for the reply box and its appearing, which would otherwise reach the list as
 * keyboard shortcuts. Returns the function that hands the text over.
 */
export function useTypeAhead(isWaiting: boolean): () => string {
  const typed = useRef('');
  useLayoutEffect(() => {
    if (!isWaiting) return;
    typed.current = '';
    const onKey = (event: KeyboardEvent): void => {
      const { key, ctrlKey, metaKey } = event;
      const edited = { Enter: `${typed.current}\n`, Backspace: typed.current.slice(0, -1) }[key];
      if ((edited === undefined && key.length > 1) || ctrlKey || metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      typed.current = edited ?? typed.current + key;
    };
    window.addEventListener('keydown', onKey, { capture: true });
    return () => window.removeEventListener('keydown', onKey, { capture: true });
  }, [isWaiting]);
  return () => {
    const text = typed.current;
    typed.current = '';
    return text;
  };
}
