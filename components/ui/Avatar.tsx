import type { VNode } from 'preact';
import './avatar.css';

const HUES = 12;

/** The first letters of a name's first and last words: "sample-alex" gives "SA", and "kim" gives "K". */
function initialsOf(name: string): string {
  const starts = name.match(/(?<![\p{L}\p{N}\p{M}])\p{L}|(?<=\p{Ll})\p{Lu}/gu) ?? ['?'];
  return `${starts[0]}${starts.length > 1 ? starts.at(-1) : ''}`.toUpperCase();
}

/**
 * A person's initials, in a colour that follows from their name. Pictures would be fetched from other hosts, some of
 * them third parties, each time that a list opens.
 */
export function Avatar({ name }: { name: string }): VNode {
  const hash = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
  return (
    <span
      class="avatar"
      aria-hidden="true"
      data-initials={initialsOf(name)}
      style={{ '--hue': String(((hash % HUES) * 360) / HUES) }}
    />
  );
}
