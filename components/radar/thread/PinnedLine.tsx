import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { ThreadCode } from '@/lib/core/types/thread-code';
import { THREAD as TEXT } from './strings';

/** A line counts as out of sight once it is under the file's heading, and never because it is further down. */
const VISIBLE_AREA = '-44px 0px 100000px 0px';

/** Keeps the commented line at the top of a thread whose code has been scrolled away, and leads back to the code. */
export function PinnedLine({ code }: { code: ThreadCode }): VNode {
  const root = useRef<HTMLDivElement>(null);
  const [isCodeAway, setCodeAway] = useState(false);
  const thread = (): Element | null | undefined => root.current?.closest('.thread');
  useEffect(() => {
    const hunk = thread()?.querySelector('.thread-code');
    const observer = new IntersectionObserver((entries) => setCodeAway(!entries.at(-1)?.isIntersecting), {
      root: thread()?.parentElement,
      rootMargin: VISIBLE_AREA,
    });
    if (hunk) observer.observe(hunk);
    return () => observer.disconnect();
  }, [code]);

  const line = code.lines.find(({ isCommented, text }) => isCommented && text.trim());
  return (
    <div ref={root} class="pinned-line">
      {isCodeAway && (
        <button type="button" onClick={() => thread()?.parentElement?.scrollTo(0, 0)}>
          <code>{line?.text.trim()}</code> <span>{TEXT.showCode}</span>
        </button>
      )}
    </div>
  );
}
