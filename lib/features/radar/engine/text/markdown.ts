// Reduces a comment's Markdown to what its writer said.
import MarkdownIt, { type Token } from 'markdown-it';
import { withoutMailParts } from './email';
import { type Sentence, type Span, splitSentences } from './sentences';

/** Something in a comment that is not the writer's prose. */
export type Insert = 'quotation' | 'code block' | 'suggested edit' | 'picture';

export interface CommentText {
  /** The writer's sentences and the inserts between them, in order. */
  parts: (Sentence | Insert)[];
  sentences: Sentence[];
  quotations: string[];
  links: string[];
}

// Without the rule for HTML blocks, tags arrive one by one and the Markdown between them is still parsed. Each unclosed
// bracket costs the parser as many steps as it allows levels.
const markdown = new MarkdownIt({ html: true, maxNesting: 20 }).disable('html_block');

const URL_IN_TEXT = /(https?:\/\/[^\s<>]*[^\s<>.,:;!?)'"])/;
/** A callout is drawn as a quotation, but holds the writer's own words. */
const CALLOUT = /^(?:\[!\w+\]|\*\*(?:note|warning|important)\*\*:?)/i;
const LINE_BREAKING_TAG = /^(?:br|p|div|li|tr|td|th|h\d|summary|details|blockquote|pre|hr)$/;
/** What each of these elements does to the text inside it. */
const CONTAINERS: Record<string, 'quotations' | 'code' | 'hidden' | undefined> = {
  blockquote: 'quotations',
  code: 'code',
  tt: 'code',
  pre: 'hidden',
  s: 'hidden',
  del: 'hidden',
  strike: 'hidden',
};

export function parseComment(body: string): CommentText {
  const text: CommentText = { parts: [], sentences: [], quotations: [], links: [] };
  const depth = { quotations: 0, code: 0, hidden: 0 };
  let spans: Span[] = [];
  let href = '';
  const closedTags = new Set(body.match(/(?<=<\/)\w+/g)?.map((name) => name.toLowerCase()));

  function insert(kind: Insert): void {
    if (text.parts.at(-1) !== kind && (kind === 'quotation' || !depth.quotations)) text.parts.push(kind);
  }

  function endParagraph(): void {
    const sentences = splitSentences(spans);
    spans = [];
    if (!depth.quotations) {
      for (const sentence of sentences) for (const list of [text.parts, text.sentences]) list.push(sentence);
    } else if (sentences.length) {
      text.quotations.push(sentences.map((sentence) => sentence.text).join(' '));
      insert('quotation');
    }
  }

  function addTag(name: string, isClosing: boolean): void {
    if (LINE_BREAKING_TAG.test(name) || name === 'img') endParagraph();
    if (name === 'img') insert('picture');
    if (name === 'pre') insert('code block');
    const container = Object.hasOwn(CONTAINERS, name) && CONTAINERS[name];
    if (container) depth[container] = Math.max(0, depth[container] + (isClosing ? -1 : 1));
  }

  function addHtmlTag(tag: string): void {
    const name = /^<\/?(\w+)/.exec(tag)?.[1]?.toLowerCase() ?? '';
    // A tag that is only talked about, and never closed, must not hide the rest of the comment.
    if (Object.hasOwn(CONTAINERS, name) && !closedTags.has(name)) spans.push({ kind: 'code', text: tag });
    else addTag(name, tag.startsWith('</'));
  }

  function addLink(url: string): void {
    if (!depth.quotations && url.startsWith('http')) text.links.push(url);
  }

  function addInline(token: Token): void {
    const { type, content } = token;
    if (type === 'html_inline') addHtmlTag(content);
    else if (type === 'image' || token.tag === 's') addTag(token.tag, token.nesting < 0);
    else if (depth.hidden) return;
    else if (token.tag === 'a') {
      href = String(token.attrGet('href') ?? '');
      addLink(href);
    } else if (token.tag === 'br') spans.push({ kind: 'text', text: '\n' });
    else if (type === 'code_inline' || (type === 'text' && depth.code)) spans.push({ kind: 'code', text: content });
    else if (href.startsWith('mention:')) spans.push({ kind: 'mention', text: content, mention: href.slice(8) });
    else if (type === 'text')
      content.split(URL_IN_TEXT).forEach((piece, at) => {
        spans.push({ kind: at % 2 ? 'url' : 'text', text: piece });
        if (at % 2) addLink(piece);
      });
  }

  const tokens = markdown.parse(prepare(body), {});
  const isQuotation: boolean[] = [];
  tokens.forEach(({ type, info, children }, at) => {
    if (type === 'blockquote_open') {
      isQuotation.push(!CALLOUT.test(tokens[at + 2]?.content ?? ''));
      if (isQuotation.at(-1)) addTag('blockquote', false);
    } else if (type === 'blockquote_close' && isQuotation.pop()) addTag('blockquote', true);
    else if (type === 'fence' || type === 'code_block')
      insert(/^\s*suggestion\b/i.test(info) ? 'suggested edit' : 'code block');
    else if (type === 'inline') {
      children?.forEach(addInline);
      endParagraph();
    }
  });
  return text;
}

/** Rewrites what the forges, or their users, read differently from standard Markdown. */
function prepare(body: string): string {
  return (
    withoutMailParts(body.replace(/\r\n?/g, '\n'))
      // An HTML comment that starts a line may run over several paragraphs.
      .replace(/^<!--[\s\S]*?(?:-->|$(?![\s\S]))/gm, '')
      // GitLab quotes several lines between two `>>>`.
      .replace(/^>>>\n([^>][\s\S]*?)(?:\n>>>$|$(?![\s\S]))/gm, (_whole, quoted: string) => quoted.replace(/^/gm, '> '))
      // Markdown folds the line under a quotation into it, but people who type there mean it as their answer.
      .replace(/^( {0,3}>.*)\n(?! {0,3}>)/gm, '$1\n\n')
      // Indented HTML is not a block of code.
      .replace(/^[ \t]+(?=<\/?(?:t[rdh]|li|p|ul|ol|summary)>)/gm, '')
  );
}
