// Writes a comment out again from its tokens. What its source holds and the page does not show is thereby left behind:
// HTML comments, link definitions and titles, a picture's address, and a table's surplus cells.
import type { Token } from 'markdown-it';
import { commentTokens, fenceLabel } from './comment-tokens';
import { AGENT as TEXT } from './strings';

/** Control characters other than tabs and line feeds, and those that are not drawn, such as Unicode's tags. */
const INVISIBLE = /[^\P{Cc}\t\n]|[\p{Cf}\p{Co}\p{Cs}\p{Default_Ignorable_Code_Point}]/gu;
/** A link's address shows only on hover, so it is given no room for a message. */
const MAX_ADDRESS_CHARS = 200;
/** The page does not show a fence's label, so only one that looks like a language's name is kept. */
const LANGUAGE = /^[a-z\d+#]{1,12}$/;

export function withoutInvisible(text: string): string {
  return text.replace(/\r\n?|[\u2028\u2029]/g, '\n').replace(INVISIBLE, '');
}

/** The fence is longer than any run of backticks in the text, so no line of the text can close it. */
export function fenced(text: string, label: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${label}\n${text}\n${fence}`;
}

/** `formatFence` may return another text for a fenced block. */
export function visibleText(source: string, formatFence: (token: Token) => string | undefined): string {
  const stack: string[][] = [[]];
  for (const token of commentTokens(source)) {
    if (token.nesting === 1) stack.push([]);
    else {
      const text = token.nesting === -1 ? containerText(token, stack.pop() ?? []) : leafText(token, formatFence);
      stack.at(-1)?.push(text);
    }
  }
  return withoutInvisible((stack[0] ?? []).filter(Boolean).join('\n\n'));
}

function containerText({ tag }: Token, parts: string[]): string {
  switch (tag) {
    case 'blockquote':
      return parts.join('\n\n').replace(/^/gm, '> ');
    case 'ul':
    case 'ol':
      return parts
        .map((part, index) => `${tag === 'ol' ? `${index + 1}.` : '-'} ${part.replaceAll('\n', '\n   ')}`)
        .join('\n');
    case 'thead':
      return `${parts.join('')}\n${parts.join('').replace(/[^|]+/g, ' --- ')}`;
    case 'tr':
      return `| ${parts.join(' | ')} |`;
    default:
      return parts.join('\n');
  }
}

function leafText(token: Token, formatFence: (token: Token) => string | undefined): string {
  if (token.type === 'inline') return inlineText(token.children ?? []);
  if (token.type === 'hr') return '---';
  const label = LANGUAGE.test(fenceLabel(token)) ? fenceLabel(token) : '';
  return formatFence(token) ?? fenced(withoutInvisible(token.content).replace(/\n$/, ''), label);
}

function inlineText(tokens: Token[]): string {
  let address = '';
  const parts = tokens.map((token) => {
    if (token.type === 'link_open') address = token.info === 'auto' ? '' : String(token.attrGet('href'));
    if (token.type === 'link_close')
      return /^https?:\/\//i.test(address) && address.length <= MAX_ADDRESS_CHARS ? ` (${address})` : '';
    if (token.type === 'image') return TEXT.picture(token.content);
    if (token.type === 'code_inline') return `\`${token.content}\``;
    if (token.tag === 's') return '~~';
    return token.tag === 'br' ? '\n' : token.content;
  });
  return parts.join('');
}
