// Parses a comment into what its readers see. The thread view and the text for an agent both start from these tokens.
import MarkdownIt, { type Token } from 'markdown-it';
import { oneLine } from '@/lib/core/security/one-line';

const MAX_ALT_CHARS = 80;

const OPTIONS = { html: true, linkify: true, breaks: true, maxNesting: 20 };
const markdown = new MarkdownIt(OPTIONS);
/** Without the rule for HTML blocks, tags arrive one by one, and the Markdown between them is still parsed. */
const markdownInHtml = new MarkdownIt(OPTIONS).disable('html_block');

/** A comment that is never closed hides the rest of its block. */
const HTML_COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
const INDENT_BEFORE_TAG = /^[ \t]+(?=<)/gm;
/** These tags only arrange text. One that the comment never closes is being talked about, and stays. */
const LAYOUT_TAG = /^<\/?(details|summary|sub|sup|p)(?: open)?>$/i;
const BREAKING_TAG = /^<(?:br ?\/?|\/summary|\/p)>$/i;
/** GitLab writes a picture's size after it, as in `{width=900 height=40}`. */
const PICTURE_SIZE = /^\{(?:(?:width|height)="?\d+(?:px|%)?"? ?){1,2}\}/;

/** HTML comments and layout tags are dropped, and an `<img>` becomes a picture. Other tags stay as text. */
export function commentTokens(text: string): Token[] {
  const tokens = markdown
    .parse(text, {})
    .flatMap((token) =>
      token.type === 'html_block'
        ? markdownInHtml.parse(token.content.replace(HTML_COMMENT, '').replace(INDENT_BEFORE_TAG, ''), {})
        : token,
    );
  const closedTags = new Set(text.toLowerCase().match(/(?<=<\/)\w+/g));
  for (const token of tokens) if (token.children) token.children = tidyInline(token.children, closedTags);
  return tokens;
}

function tidyInline(children: Token[], closedTags: Set<string>): Token[] {
  const isLayout = (tag: string): boolean => closedTags.has(LAYOUT_TAG.exec(tag)?.[1]?.toLowerCase() ?? '');
  const tidied: Token[] = [];
  let link: Token | undefined;
  for (const token of children) {
    if (token.type === 'html_inline') {
      const tag = token.content;
      if (/^<img\s/i.test(tag) && attributeOf(tag, 'src')) {
        Object.assign(token, { type: 'image', content: attributeOf(tag, 'alt') });
        token.attrSet('src', attributeOf(tag, 'src'));
      } else if (BREAKING_TAG.test(tag)) Object.assign(token, { type: 'hardbreak', tag: 'br', content: '' });
      else if (tag.startsWith('<!--') || isLayout(tag)) continue;
      else token.type = 'text';
    }
    const previous = tidied.at(-1);
    if (token.type === 'text' && previous?.type === 'image') token.content = token.content.replace(PICTURE_SIZE, '');
    if (token.type === 'image') token.content = oneLine(token.content, MAX_ALT_CHARS);
    if (token.tag === 'a') link = token.nesting === 1 ? token : undefined;

    // A picture is loaded by a button, which cannot be inside a link. A link that this leaves empty is dropped.
    if (token.type === 'image' && link) tidied.splice(tidied.lastIndexOf(link), 0, token);
    else if (token.type === 'link_close' && previous?.type === 'link_open') tidied.pop();
    else if (token.tag !== 'br' || (previous && !(closedTags.has('summary') && previous.tag === 'br')))
      tidied.push(token);
  }
  while (tidied.at(-1)?.tag === 'br') tidied.pop();
  return tidied;
}

function attributeOf(tag: string, name: 'src' | 'alt'): string {
  const attributes = tag.matchAll(/\s([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/g);
  const [, , ...values] = [...attributes].find(([, each]) => each?.toLowerCase() === name) ?? [];
  return markdown.utils.unescapeAll(values.join(''));
}

/** The first word after a fence's backticks, such as `ts` or `suggestion:-1+0`. */
export function fenceLabel({ info }: Token): string {
  return info.trim().split(/\s/)[0]?.toLowerCase() ?? '';
}
