// "Copy for an agent". All that came from a pull request is masked, and stands in a fence or in inline code.
import type { Token } from 'markdown-it';
import pLimit from 'p-limit';
import { asCode, escapeUrl } from '@/lib/core/security/escape-markdown';
import { maskFile, maskSecrets } from '@/lib/core/security/masking/mask';
import type { PullRequest, Thread } from '@/lib/core/types/conversation';
import type { Result } from '@/lib/core/types/problem';
import type { CodeLine, ThreadCode } from '@/lib/core/types/thread-code';
import type { CommentItem } from '@/lib/features/radar/report/items';
import { type ThreadContext, threadContext } from '@/lib/features/radar/report/thread-context';
import { describeProblem } from '@/lib/integrations/forges/problem-strings';
import { suggestedEditOf } from '@/lib/integrations/forges/suggested-edit';
import { readConversation } from '@/lib/integrations/forges/sync/conversation-store';
import { readThreadCode } from '@/lib/integrations/forges/thread-code';
import { editLines } from './edit-lines';
import { CODE, AGENT as TEXT } from './strings';
import { fenced, visibleText, withoutInvisible } from './visible-text';

export const MAX_AGENT_ITEMS = 50;
export const MAX_AGENT_TEXT_CHARS = 100_000;
const MAX_COMMENT_CHARS = 4000;
/** Besides the item's own comment. */
const MAX_OTHER_COMMENTS = 10;
const MAX_CODE_LINES = 60;
const MAX_CODE_LINE_CHARS = 300;
const MAX_CONCURRENT_READS = 3;
/** The part of the size limit that is kept for the introduction, and for saying what was left out. */
const RESERVED_CHARS = 1000;

const SIGNS = { added: '+', removed: '-', unchanged: ' ' };

export async function formatForAgent(items: CommentItem[]): Promise<string> {
  const urls = [...new Set(items.map(({ pull }) => pull.url))];
  const grouped = items
    .toSorted((a, b) => urls.indexOf(a.pull.url) - urls.indexOf(b.pull.url))
    .slice(0, MAX_AGENT_ITEMS);
  const sections = await pLimit(MAX_CONCURRENT_READS).map(grouped, async (item, index) => {
    const heading = item.pull.url === grouped[index - 1]?.pull.url ? [] : [pullHeading(item)];
    return [...heading, ...(await describeItem(item, index + 1))].join('\n\n');
  });

  let chars = RESERVED_CHARS;
  const kept = sections.filter(({ length }) => {
    chars += length + '\n\n'.length;
    return chars <= MAX_AGENT_TEXT_CHARS;
  });
  const leftOut = items.length - kept.length;
  const ending = leftOut ? [TEXT.leftOut(leftOut, MAX_AGENT_ITEMS, MAX_AGENT_TEXT_CHARS)] : [];
  return `${[TEXT.introduction, ...kept, ...ending].join('\n\n')}\n`;
}

const inline = (text: string): string => asCode(withoutInvisible(text));
const link = (url: string): string => `<${escapeUrl(withoutInvisible(url).replace(/\s/g, ' '))}>`;

function pullHeading({ pull: { repository, number, title, url, head } }: CommentItem): string {
  return [
    `## ${inline(`${repository.name} #${number}`)}: ${inline(maskSecrets(withoutInvisible(title)))}`,
    [link(url), ...(head ? [TEXT.head(inline(head))] : [])].join(' '),
  ].join('\n\n');
}

async function describeItem(item: CommentItem, number: number): Promise<string[]> {
  const { location, url, words } = item.comment;
  const place = location && inline(location.path + (location.line ? `:${location.line}` : ''));
  const opening = [`### ${number}. ${TEXT.kinds[item.kind]} ${place ? TEXT.on(place) : TEXT.onPull}`, link(url)];
  const pull = await readConversation(item.pull);
  const context = pull && threadContext(pull, item);
  if (!pull || !context?.comments.length)
    return [...opening, TEXT.noConversation, fenced(maskSecrets(withoutInvisible(words)), 'text')];

  const code = context.thread?.path ? await readThreadCode(pull, context.thread) : undefined;
  return [
    ...opening,
    ...(context.thread?.outdated ? [TEXT.outdated] : []),
    ...(context.thread && code ? describeCode(context.thread, code) : []),
    ...describeComments(item, pull, context, code?.value),
  ];
}

function describeCode(thread: Thread, { value: code, problem }: Result<ThreadCode>): string[] {
  // The cause can quote the forge.
  if (problem) return [TEXT.codeUnread(inline(describeProblem(problem, Date.now()).cause))];
  if (!code.lines.length) return [CODE.none(thread, code)];

  const lines = maskLines(code.path, code.lines).slice(-MAX_CODE_LINES);
  const width = Math.max(...lines.map(({ number }) => String(number).length));
  const rows = lines.map(
    ({ change, number, text, isCommented }) =>
      `${isCommented ? '>' : ' '} ${String(number).padStart(width)} ${SIGNS[change]} ${cut(text, MAX_CODE_LINE_CHARS)}`,
  );
  const omitted = code.lines.length - lines.length;
  return [TEXT.code, fenced([...(omitted ? [TEXT.linesOmitted(omitted)] : []), ...rows].join('\n'), 'text')];
}

/** The lines are masked together, because a secret can span several. */
function maskLines<T extends Pick<CodeLine, 'text'>>(path: string, lines: T[]): T[] {
  const texts = lines.map(({ text }) => withoutInvisible(text).replaceAll('\n', ' '));
  const masked = maskFile(path, texts.join('\n')).split('\n');
  return lines.map((line, index) => ({ ...line, text: masked[index] ?? '' }));
}

function describeComments(
  item: CommentItem,
  pull: PullRequest,
  { thread, comments }: ThreadContext,
  code: ThreadCode | undefined,
): string[] {
  function formatSuggestion(token: Token): string | undefined {
    const edit = thread?.path && suggestedEditOf(token, pull.repository.forge, thread, code);
    if (!edit) return undefined;
    const rows = maskLines(thread.path ?? '', editLines(edit)).map(({ change, text }) => SIGNS[change] + text);
    return `${CODE.suggestedEdit}:\n${fenced(rows.join('\n'), 'diff')}`;
  }

  // The first comment says what a thread is about, and the last ones say where it stands.
  const isKept = (id: string, index: number): boolean =>
    id === item.comment.commentId || index === 0 || index > comments.length - MAX_OTHER_COMMENTS;
  const kept = comments.filter(({ comment }, index) => isKept(comment.id, index));
  const described = kept.flatMap(({ comment }) => {
    // Masking comes last, because masking the source could remove the very marks that hide a part of it.
    const text = maskSecrets(visibleText(comment.text ?? comment.body, formatSuggestion));
    if (!text.trim()) return [];
    const author = comment.author ? inline(comment.author.handle) : TEXT.deleted;
    const role = comment.id === item.comment.commentId ? TEXT.roles[item.kind] : undefined;
    return [TEXT.wrote(author, role), fenced(cut(text, MAX_COMMENT_CHARS), 'markdown')];
  });
  return kept.length < comments.length
    ? [...described, TEXT.commentsOmitted(comments.length - kept.length)]
    : described;
}

/** Keeps the start and the end, which is where people put their requests. */
function cut(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const half = maxChars / 2;
  return `${text.slice(0, half)} ${TEXT.cut(text.length - maxChars)} ${text.slice(-half)}`.toWellFormed();
}
