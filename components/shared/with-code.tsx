import type { ComponentChildren } from 'preact';

export function withCode(words: string): ComponentChildren {
  return words
    .split(/(?<!`)`([^`\n]+)`(?!`)/)
    .map((part, index) => (index % 2 ? <code key={part}>{part}</code> : part));
}
