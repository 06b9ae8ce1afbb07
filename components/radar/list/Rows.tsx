import type { TargetedKeyboardEvent, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { countOf } from '@/lib/features/radar/report/views';
import { ListRow } from './ListRow';
import type { List } from './use-list';
import { useSeenTracking } from './use-seen-tracking';

/** No row is shorter than this, so that the height of the window tells how many rows fill it. */
const MIN_ROW_HEIGHT_PX = 44;
/** The popup's window starts out tiny, and grows with its rows up to this height. */
const POPUP_HEIGHT_PX = 600;
/** More rows are drawn once the last one is this near to the screen. */
const DRAW_AHEAD_PX = 300;
/** The steps grow with the rows, so that a jump to the end of a long list takes only a few. */
const GROWTH_PER_STEP = 1.5;

/** Draws a screenful of rows, and more as the user scrolls, so that a long list opens as fast as a short one. */
export function Rows({ list }: { list: List }): VNode {
  const { cursor } = list;
  const { rows, current } = cursor;
  const [limit, setLimit] = useState(() => Math.ceil(Math.max(innerHeight, POPUP_HEIGHT_PX) / MIN_ROW_HEIGHT_PX));
  const drawn = rows.slice(0, Math.max(limit, current ? rows.indexOf(current) + 2 : 0));
  const root = useSeenTracking(list, drawn);
  const end = useRef<HTMLDivElement>(null);
  const hasMore = drawn.length < rows.length;

  useEffect(() => {
    if (!end.current) return;
    const observer = new IntersectionObserver(
      (entries) =>
        entries.some(({ isIntersecting }) => isIntersecting) && setLimit(Math.ceil(drawn.length * GROWTH_PER_STEP)),
      { root: end.current.closest('main'), rootMargin: `${DRAW_AHEAD_PX}px` },
    );
    observer.observe(end.current);
    return () => observer.disconnect();
  }, [drawn.length, hasMore]);

  // The arrows work only inside the list, so that they still scroll a thread that has the focus.
  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
    const foldKey = current?.item ? current.foldKey : current?.key;
    const step = (by: 1 | -1): void => {
      const next = cursor.moveBy(by);
      if (event.shiftKey) list.selection.extendTo(next);
    };
    const action = {
      ArrowDown: () => step(1),
      ArrowUp: () => step(-1),
      ArrowRight: () =>
        current?.item
          ? list.openThread({ name: list.name, key: current.key })
          : foldKey && cursor.setOpen(foldKey, true),
      ArrowLeft: () => foldKey && cursor.setOpen(foldKey, false),
    }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: The keys come from the links and buttons inside.
    <div ref={root} onKeyDown={onKeyDown}>
      {[...new Set(drawn.map(({ section }) => section))].map((section) => (
        <section
          key={section.heading}
          class={section.blocking ? 'group blocking' : 'group'}
          aria-label={section.heading}
        >
          {section.heading && (
            <header>
              <h2>{section.heading}</h2>
              <span>{!list.isPartial && countOf([section])}</span>
            </header>
          )}
          <ol>
            {drawn
              .filter((row) => row.section === section)
              .map((row) => (
                <ListRow key={row.key} row={row} list={list} />
              ))}
          </ol>
        </section>
      ))}
      {hasMore && (
        <div ref={end} class="more-rows" style={{ height: `${(rows.length - drawn.length) * MIN_ROW_HEIGHT_PX}px` }} />
      )}
    </div>
  );
}
