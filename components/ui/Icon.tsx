import type { VNode } from 'preact';

/** The SVG path of each shared icon, on a 16 by 16 grid. */
const PATHS = {
  scan: 'M13.5 8a5.5 5.5 0 1 1-1.7-4M12.3 1.3v3.1H9.2',
  settings:
    'M2 4.5h6m3.5 0H14M2 11.5h2.5m3.5 0h6M9.75 2.75a1.75 1.75 0 1 0 0 3.5 1.75 1.75 0 0 0 0-3.5ZM6.25 9.75a1.75 1.75 0 1 0 0 3.5 1.75 1.75 0 0 0 0-3.5Z',
  warning: 'M8 2.2 14.5 13.5h-13ZM8 6.7v2.8m0 2v.01',
  explain:
    'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5ZM6.3 6.4a1.75 1.75 0 1 1 2.5 1.6c-.5.25-.8.55-.8 1m0 2v.01',
  inbox: 'M2 9.5 3.8 3h8.4L14 9.5V13H2Zm0 0h3.5l.8 1.5h3.4l.8-1.5H14',
  clock: 'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5ZM8 4.8V8l2.2 1.4',
  back: 'M13 8H3m4-4L3 8l4 4',
  sidePanel: 'M2 3h12v10H2Zm8 0v10',
  cross: 'm4 4 8 8m0-8-8 8',
  pause: 'M6 4v8m4-8v8',
  dash: 'M4.5 8h7',
  check: 'm3 8.5 3.2 3.2L13 4.8',
};

/** The name of a shared icon, or an SVG path on the same 16 by 16 grid. */
export type IconShape = keyof typeof PATHS | { path: string };

/** A decorative icon. Screen readers skip it, so the control around it needs a label of its own. */
export function Icon({ shape }: { shape: IconShape }): VNode {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={typeof shape === 'string' ? PATHS[shape] : shape.path} />
    </svg>
  );
}
