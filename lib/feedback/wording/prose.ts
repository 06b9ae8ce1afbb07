import MarkdownIt, { type Token } from 'markdown-it';

export interface ProseSentence {
  /** For people to read. */
  text: string;
  /** For cues to match: lower case, with code and links reduced to a placeholder. */
  plain: string;
  paragraph: number;
}

/** A comment's own words, apart from what it quotes, links or shows. */
export interface Prose {
  sentences: ProseSentence[];
  quotes: string[];
  links: string[];
  suggestsEdit: boolean;
}

const markdown = new MarkdownIt({ html: true, linkify: true });

const CODE = '‹code›';
const LINK = '‹link›';
/** Stands for one piece of code or one link while a paragraph is split, since those contain stops of their own. */
const SLOT = '\uFFFC';
const SENTENCE_END = /(?<=[.!?]["')]?)(?<!\b(?:e\.g|i\.e|vs|cf|etc)\.|\.\.)\s+|(?<=[。？！])|\n/i;
/** Cues look only this far into a sentence, which keeps the cost of a pasted log linear. */
const LONGEST_SENTENCE = 600;

export function readProse(body: string): Prose {
  const prose: Prose = { sentences: [], quotes: [], links: [], suggestsEdit: false };
  let quoteDepth = 0;
  let asideDepth = 0;
  let paragraph = 0;
  for (const token of markdown.parse(endQuotes(body), {})) {
    if (token.tag === 'blockquote') quoteDepth += token.nesting;
    else if (token.tag === 'table') asideDepth += token.nesting;
    else if (token.type === 'fence') prose.suggestsEdit ||= !quoteDepth && /^suggestion\b/i.test(token.info.trim());
    else if (token.type === 'html_block') asideDepth = Math.max(0, asideDepth + detailsOpenedBy(token.content));
    else if (token.type === 'inline' && !asideDepth) {
      const children = token.children ?? [];
      const sentences = splitSentences(children, paragraph++);
      if (quoteDepth) prose.quotes.push(sentences.map(({ text }) => text).join(' '));
      else {
        prose.sentences.push(...sentences);
        prose.links.push(...children.flatMap((child) => child.attrGet('href')?.toString() ?? []));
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

function splitSentences(children: Token[], paragraph: number): ProseSentence[] {
  const slots: { shown: string; placeholder: string }[] = [];
  let line = '';
  let inBareLink = false;
  let struckOut = false;
  for (const { type, content, info } of children) {
    if (type === 's_open' || type === 's_close') struckOut = type === 's_open';
    else if (struckOut) continue;
    else if (type === 'link_open' || type === 'link_close') inBareLink = type === 'link_open' && info === 'auto';
    else if (type === 'softbreak' || type === 'hardbreak') line += '\n';
    else if (type === 'code_inline' || (type === 'text' && inBareLink)) {
      slots.push(inBareLink ? { shown: content, placeholder: LINK } : { shown: `\`${content}\``, placeholder: CODE });
      line += SLOT;
    } else if (type === 'text') line += content.replaceAll(SLOT, '');
  }
  // A line that goes on in lower case was only wrapped.
  const parts = line.replace(/(?<=[\p{L},])\n(?=\p{Ll})/gu, ' ').split(SENTENCE_END);
  let next = 0;
  return parts.flatMap((part) => {
    const [first = '', ...rest] = part.trim().split(SLOT);
    let [text, plain] = [first, first];
    for (const piece of rest) {
      const slot = slots[next++];
      text += `${slot?.shown}${piece}`;
      plain += `${slot?.placeholder}${piece}`;
    }
    return text ? [{ text, plain: simplify(plain), paragraph }] : [];
  });
}

function simplify(sentence: string): string {
  const half = LONGEST_SENTENCE / 2;
  const short = sentence.length > LONGEST_SENTENCE ? `${sentence.slice(0, half)} ${sentence.slice(-half)}` : sentence;
  return short
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/\b(ca|do|does|did|is|are|was|wo|would|should|could|have|has)nt\b/g, "$1n't")
    .replace(/\b(what|that|there)s\b/g, "$1's")
    .replace(/\bim\b/g, "i'm")
    .replace(/\bu\b/g, 'you')
    .replace(/[？؟]/g, '?')
    .replace(/\s+/g, ' ');
}
