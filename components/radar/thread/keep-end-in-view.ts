/**
 * Watches the element in which a thread scrolls. When the reply box takes some of its height, the thread's end stays
 * in view, or else the asking sentence, if the user could see it. Returns the clean-up.
 */
export function keepEndInView(scroller: HTMLElement | null): (() => void) | undefined {
  if (!scroller) return undefined;
  let height = 0;
  const observer = new ResizeObserver(() => {
    const lost = height - scroller.clientHeight;
    height = scroller.clientHeight;
    if (lost <= 0 || !height) return;
    const pixelsBelow = scroller.scrollHeight - scroller.scrollTop - height;
    const asking = [...scroller.querySelectorAll('mark')].at(-1) ?? scroller.querySelector('[aria-current="true"]');
    const covered = asking ? asking.getBoundingClientRect().bottom - scroller.getBoundingClientRect().bottom : 0;
    // The scroll position is fractional where the heights are rounded.
    if (pixelsBelow <= lost + 1) scroller.scrollBy(0, pixelsBelow);
    else if (covered > 0 && covered <= lost) scroller.scrollBy(0, lost);
  });
  observer.observe(scroller);
  return () => observer.disconnect();
}
