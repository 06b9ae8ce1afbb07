/** A final line break ends the last line and starts no other, so an empty text has no lines. */
export function splitLines(text: string): string[] {
  return text ? text.replace(/\r?\n$/, '').split(/\r?\n/) : [];
}
