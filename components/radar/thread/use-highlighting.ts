import { useEffect, useMemo, useState } from 'preact/hooks';
import type { CodeSpan, highlight } from '@/lib/features/radar/thread/highlight';

let loaded: typeof highlight | undefined;

/** The spans of each line. They are plain until the highlighter has loaded, and if it does not know the language. */
export function useHighlighting(lines: string[], pathOrLabel: string): CodeSpan[][] {
  const [, setReady] = useState(false);
  useEffect(() => {
    if (loaded || !pathOrLabel) return;
    import('@/lib/features/radar/thread/highlight').then(
      (module) => {
        loaded = module.highlight;
        setReady(true);
      },
      // The import fails if the extension was updated under an open page, and the code is still readable then.
      () => {},
    );
  }, [pathOrLabel]);
  return useMemo(
    () => loaded?.(lines, pathOrLabel) ?? lines.map((text) => [{ text }]),
    [lines.join('\n'), lines.length, pathOrLabel, loaded],
  );
}
