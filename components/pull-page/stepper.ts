import type { Highlight, Highlights } from '../../lib/model/highlights';
import style from './stepper.css?inline';

const HOST = 'pr-feedback-radar-stepper';

function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties: Partial<HTMLElementTagNameMap[Tag]>) {
  return Object.assign(document.createElement(tag), properties);
}

/** The "2 awaiting you" control in the corner of the page. */
export function createStepper(find: (item: Highlight) => Element | undefined): { show(highlights: Highlights): void } {
  const host = document.createElement(HOST);
  const count = element('button', { className: 'count', title: 'Go to the next request' });
  const position = element('span', { className: 'position', ariaLive: 'polite' });
  const previous = element('button', { textContent: '↑', ariaLabel: 'Previous request' });
  const next = element('button', { textContent: '↓', ariaLabel: 'Next request' });
  const note = element('p', { role: 'status' });
  const elsewhere = element('a', { textContent: 'Not on this page. Open it', target: '_blank', rel: 'noreferrer' });
  const bar = element('div', { className: 'bar' });
  const panel = element('nav', { ariaLabel: 'PR Feedback Radar' });
  bar.append(count, position, previous, next);
  panel.append(note, elsewhere, bar);
  host.attachShadow({ mode: 'open' }).append(element('style', { textContent: style }), panel);

  let shown: Highlights = { items: [], warning: null };
  let currentUrl: string | undefined;

  /** From the top of the page down, then those that the page does not have. */
  function inPageOrder(): Highlight[] {
    const top = (item: Highlight): number => find(item)?.getBoundingClientRect().top ?? Number.MAX_SAFE_INTEGER;
    return shown.items.toSorted((a, b) => top(a) - top(b));
  }

  function step(by: 1 | -1): void {
    const items = inPageOrder();
    const index = items.findIndex(({ url }) => url === currentUrl);
    const item = items.at(index < 0 ? Math.min(by, 0) : (index + by) % items.length);
    if (!item) return;
    currentUrl = item.url;
    const target = find(item);
    const link = new URL(item.url);
    if (target) target.scrollIntoView({ block: 'center' });
    // The Conversation page fetches a folded comment when the hash names it.
    else if (link.pathname === location.pathname) location.hash = link.hash;
    draw();
  }

  function draw(): void {
    const { items, warning } = shown;
    const current = items.find(({ url }) => url === currentUrl);
    count.textContent = `${items.length} awaiting you`;
    position.textContent = current ? `${inPageOrder().indexOf(current) + 1} of ${items.length}` : '';
    panel.classList.toggle(
      'blocking',
      items.some(({ blocking }) => blocking),
    );
    bar.hidden = !items.length;
    note.textContent = warning ? `The radar may be out of date here. ${warning}` : '';
    note.hidden = !warning;
    // A new tab, because this one may hold an unsent draft.
    elsewhere.hidden = !current || find(current) !== undefined;
    elsewhere.href = current?.url ?? '';

    for (const copy of document.querySelectorAll(HOST)) if (copy !== host) copy.remove();
    if (!items.length && !warning) host.remove();
    else if (!host.isConnected) document.body.append(host);
  }

  for (const [button, by] of [
    [count, 1],
    [next, 1],
    [previous, -1],
  ] as const) {
    button.addEventListener('click', ({ isTrusted }) => isTrusted && step(by));
  }

  return {
    show(highlights) {
      shown = highlights;
      draw();
    },
  };
}
