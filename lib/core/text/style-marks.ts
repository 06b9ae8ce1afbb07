const LOOK_ALIKES: Record<string, string> = { '*': '∗', _: 'ˍ', '~': '∼', '`': 'ˋ' };
/** An underscore inside a word styles nothing, and names in code are full of them. */
const STYLE_MARK = /[*~`]|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu;

/** Replaces the characters that style text with ones that look like them, for a chat that has no way to escape them. */
export function withoutStyleMarks(text: string): string {
  return text.replace(STYLE_MARK, (mark) => LOOK_ALIKES[mark] ?? mark);
}
