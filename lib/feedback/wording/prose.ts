import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import MarkdownIt, { type Token } from 'markdown-it';
import type { Actor } from '../../model/conversation';

export interface ProseSentence {
  /** For people to read. */
  text: string;
  /** For cues to match: lower case, with code and links reduced to a placeholder. */
  plain: string;
  /** For finding its subject: with its code, and without mentions and addresses. */
  about: string;
  paragraph: number;
  /** The last quote above it, which it probably responds to. */
  under: string | null;
  inList: boolean;
  /** A block of code comes straight after it. */
  introducesCode?: true;
  /** The mentions in `plain` that were written as a bare name. */
  named?: string[];
}

/** A comment's own words, apart from what it quotes, links or shows. */
export interface Prose {
  sentences: ProseSentence[];
  quotes: string[];
  links: string[];
  suggestsEdit: boolean;
  /** It has a block of code or a picture. */
  showsSomething: boolean;
}

const markdown = new MarkdownIt({ html: true, linkify: true });

/** A handle, which on some forges can have dots, or a team's path. */
export const MENTION = /(?<![\w@./-])@([a-z\d][\w-]*(?:[./][\w-]+)*)/gi;

const EVERYBODY = /^(?:all|everyone|here|channel)$/i;
const CODE = '‹code›';
const LINK = '‹link›';
/** Stands for one piece of code or one link while a paragraph is split, since those contain stops of their own. */
const SLOT = '\uFFFC';
const SENTENCE_END = /(?<=[.!?؟]["')]?)(?<!\b(?:e\.g|i\.e|vs|cf|etc)\.|\.\.)\s+|(?<=[。？！])|\n/i;
/** What a mail program adds under a reply. */
const SIGNATURE = /\nOn [^\n]{10,200}(?:\n[^\n]*)?wrote:\s*\n>[\s\S]*You are receiving this[\s\S]*$/;
/** The forges strike out between single tildes too, which Markdown does not. */
const STRUCK_OUT = /(?<!\S)~[^\s\d/~][^~\n]*(?<!\s)~(?!\w)/g;
/** Greek writes a semicolon, and Spanish may leave off the closing mark. */
const QUESTION_MARK = /[？؟՞፧﹖⁇⁈⁉❓❔\u037E]|(?<=\p{Script=Greek});|(?<=¿[^?]*[^?\s])$/gu;
/** Cues look only this far into a sentence, which keeps the cost of a pasted log linear. */
const LONGEST_SENTENCE = 600;

/** How a mention of somebody reads in `plain`: as a number, so that a handle such as "nit" is no cue. */
export function mentionOf({ mention }: Pick<Actor, 'mention'>): string {
  const hash = bytesToHex(sha256(utf8ToBytes(mention.toLowerCase())));
  return String(Number.parseInt(`1${hash.slice(0, 9)}`, 16)).padStart(12, '0');
}

export function readProse(body: string): Prose {
  const prose: Prose = {
    sentences: [],
    quotes: [],
    links: [],
    suggestsEdit: false,
    showsSomething: /!\[|<img\b/i.test(body),
  };
  let quoteDepth = 0;
  let asideDepth = 0;
  let listDepth = 0;
  let paragraph = 0;
  for (const token of markdown.parse(endQuotes(body.replace(SIGNATURE, '')), {})) {
    if (token.tag === 'blockquote') quoteDepth += token.nesting;
    else if (token.tag === 'table') asideDepth += token.nesting;
    else if (token.tag === 'li') listDepth += token.nesting;
    else if (token.tag === 'code' && !quoteDepth) {
      prose[/^suggestion\b/i.test(token.info.trim()) ? 'suggestsEdit' : 'showsSomething'] = true;
      const last = prose.sentences.at(-1);
      if (last) last.introducesCode = true;
    } else if (token.type === 'html_block') asideDepth = Math.max(0, asideDepth + detailsOpenedBy(token.content));
    else if (token.type === 'inline' && !asideDepth) {
      const children = token.children ?? [];
      const sentences = splitSentences(children);
      if (quoteDepth) prose.quotes.push(sentences.map(({ text }) => text).join(' '));
      else {
        const place = { paragraph: paragraph++, under: prose.quotes.at(-1) ?? null, inList: listDepth > 0 };
        prose.sentences.push(...sentences.map((sentence) => ({ ...sentence, ...place })));
        const links = children.flatMap((child) => child.attrGet('href')?.toString() ?? []);
        prose.links.push(...links.filter((link) => link.startsWith('http')));
      }
    }
  }
  return prose;
}

/** Markdown folds the line under a quote into it, but people who type one there mean it as their answer. */
function endQuotes(body: string): string {
  return body.replace(/\r\n?/g, '\n').replace(/^( {0,3}>.*)\n(?! {0,3}>)/gm, '$1\n\n');
}

/** Folded sections hold logs and templates. */
function detailsOpenedBy(html: string): number {
  return html.split(/<details\b/i).length - html.split(/<\/details>/i).length;
}

/** What stands for a link's text, unless the text is words of the sentence. */
function placeholderOf(link: Token): string | null {
  const href = String(link.attrGet('href'));
  if (href.startsWith('mention:')) return href.replace('mention:', '@');
  return link.type === 'link_open' && link.info === 'auto' ? LINK : null;
}

function splitSentences(children: Token[]): Pick<ProseSentence, 'text' | 'plain' | 'about'>[] {
  const slots: { shown: string; placeholder: string }[] = [];
  let line = '';
  let placeholder: string | null = null;
  let struckOut = false;
  for (const token of children) {
    const { type, content } = token;
    if (type === 's_open' || type === 's_close') struckOut = type === 's_open';
    else if (struckOut) continue;
    else if (type === 'link_open' || type === 'link_close') placeholder = placeholderOf(token);
    else if (type === 'softbreak' || type === 'hardbreak') line += '\n';
    else if (type === 'code_inline' || (type === 'text' && placeholder)) {
      slots.push(placeholder ? { shown: content, placeholder } : { shown: `\`${content}\``, placeholder: CODE });
      line += SLOT;
    } else if (type === 'text') line += content.replaceAll(SLOT, '');
  }
  // A line that goes on in lower case was only wrapped.
  const parts = line
    .replace(STRUCK_OUT, (struck) => struck.replace(/[^\uFFFC]/g, ''))
    .replace(/(?<=[\p{L},])\n(?=\p{Ll})/gu, ' ')
    .split(SENTENCE_END);
  let next = 0;
  return parts.flatMap((part) => {
    const [first = '', ...rest] = part.trim().split(SLOT);
    let [text, plain, about] = [first, first, first];
    for (const piece of rest) {
      const slot = slots[next++];
      text += `${slot?.shown}${piece}`;
      plain += `${slot?.placeholder}${piece}`;
      about += `${slot?.placeholder === CODE ? slot.shown : ' '}${piece}`;
    }
    return text ? [{ text, plain: simplify(plain), about: about.replace(MENTION, '') }] : [];
  });
}

export function simplify(sentence: string): string {
  const half = LONGEST_SENTENCE / 2;
  const coded = sentence.replace(MENTION, (_whole, mention: string) =>
    EVERYBODY.test(mention) ? 'everybody,' : `@${mentionOf({ mention })}`,
  );
  const short = coded.length > LONGEST_SENTENCE ? `${coded.slice(0, half)} ${coded.slice(-half)}` : coded;
  return short
    .replaceAll('İ', 'i')
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/\b(ca|do|does|did|is|are|was|wo|would|should|could|have|has)nt\b/g, "$1n't")
    .replace(/\b(what|that|there)s\b/g, "$1's")
    .replace(/\bim\b/g, "i'm")
    .replace(/(?<![\p{L}@-])u(?![\p{L}-])/gu, 'you')
    .replace(QUESTION_MARK, '?')
    .replace(/\s+/g, ' ');
}
