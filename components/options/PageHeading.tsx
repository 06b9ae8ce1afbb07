import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** The heading of a section or a step. When that changes, the page starts again from the top, and so does the focus. */
export function PageHeading({ title, about }: { title: string; about: string }): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  const shownTitle = useRef(title);
  useLayoutEffect(() => {
    if (shownTitle.current === title) return;
    shownTitle.current = title;
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, [title]);
  return (
    <header class="page-heading">
      <h1 ref={heading} tabIndex={-1}>
        {title}
      </h1>
      <p class="muted">{about}</p>
    </header>
  );
}
