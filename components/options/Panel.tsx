import type { ComponentChildren, VNode } from 'preact';

export function Panel({ title, note, children }: { title: string; note?: string; children: ComponentChildren }): VNode {
  return (
    <section class="panel" aria-label={title}>
      <h2>
        {title} {note && <span class="muted">{note}</span>}
      </h2>
      {children}
    </section>
  );
}
