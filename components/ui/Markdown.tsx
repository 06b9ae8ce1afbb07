import MarkdownIt, { type Token } from 'markdown-it';
import { type ComponentChildren, h, type VNode } from 'preact';
import { imageLabel } from './strings';
import './markdown.css';

/** An HTML comment on a line of its own, such as the hidden marker in the radar's own comments. */
const HTML_COMMENT_LINE = /^<!--[^>]*-->$/gm;

const markdown = new MarkdownIt({ linkify: true, breaks: true });

/** Shows Markdown that the user or a model wrote. A picture becomes a link, so nothing is fetched. */
export function Markdown({ text }: { text: string }): VNode {
  return <MarkdownTokens tokens={markdown.parse(text.replace(HTML_COMMENT_LINE, ''), {})} />;
}

/** Draws a token that has no children. It returns undefined to have the token drawn in the usual way. */
type LeafRenderer = (token: Token) => ComponentChildren;

/** Elements are made from tokens, never from HTML, so a comment cannot inject markup. */
export function MarkdownTokens({ tokens, render }: { tokens: Token[]; render?: LeafRenderer }): VNode {
  return (
    <div class="markdown" dir="auto">
      {renderTokens(tokens, render)}
    </div>
  );
}

/**
 * Builds a tree from markdown-it's flat list. A token's `nesting` is 1 if it opens an element, and -1 if it closes one.
 */
function renderTokens(tokens: Token[], render?: LeafRenderer): ComponentChildren[] {
  const stack: { token?: Token; children: ComponentChildren[] }[] = [{ children: [] }];
  for (const token of tokens) {
    if (token.nesting === 1) stack.push({ token, children: [] });
    else if (token.type === 'inline') stack.at(-1)?.children.push(renderTokens(token.children ?? [], render));
    else {
      const closed = token.nesting === -1 ? stack.pop() : undefined;
      const node = closed?.token
        ? renderElement(closed.token, closed.children)
        : (render?.(token) ?? renderLeaf(token));
      stack.at(-1)?.children.push(node);
    }
  }
  return stack[0]?.children ?? [];
}

function renderElement(token: Token, children: ComponentChildren[]): ComponentChildren {
  // markdown-it hides the paragraphs inside a tight list's items.
  if (token.hidden) return children;
  if (token.tag === 'a') return renderLink(String(token.attrGet('href')), children);
  // A comment's headings are not part of the page's outline.
  if (/^h\d$/.test(token.tag)) return h('p', { class: 'heading' }, ...children);
  return h(
    token.tag,
    token.tag === 'p' ? { dir: 'auto' } : token.tag === 'ol' ? { start: token.attrGet('start') ?? undefined } : null,
    ...children,
  );
}

function renderLeaf(token: Token): ComponentChildren {
  switch (token.type) {
    case 'image':
      return renderLink(String(token.attrGet('src')), <i>{imageLabel(token.content)}</i>);
    case 'code_inline':
      return <code>{token.content}</code>;
    case 'fence':
    case 'code_block':
      return <pre>{token.content}</pre>;
    case 'softbreak':
    case 'hardbreak':
    case 'hr':
      return h(token.tag, null);
    default:
      return token.content;
  }
}

function renderLink(href: string, children: ComponentChildren): ComponentChildren {
  return /^https?:\/\//i.test(href) ? (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  ) : (
    children
  );
}
