// Other people's words in a comment. No forge looks for mentions, links or commands inside code.
import { oneLine } from './one-line';

export function asCode(text: string, longest = 300): string {
  return `\`${oneLine(text, longest).replaceAll('`', 'ˋ') || ' '}\``;
}
