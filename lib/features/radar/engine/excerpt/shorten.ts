// Makes a sentence shorter without rewording it.
import { splitAtCode } from '@/lib/core/text/code-spans';

/** Stands for several links in a row, whose names would tell a reader nothing. */
export const LINKS = '[links]';
/** No excerpt shows more of one sentence, and this bounds the work on a very long one. */
const MAX_SENTENCE_CHARS = 1000;
const SHORT_HASH_CHARS = 7;
const MAX_PATH_PART_CHARS = 40;
const URL_IN_TEXT = /https?:\/\/[^\s<>`]*[^\s<>`.,:;!?)'"\]。，？]/g;
const RUN_OF_URLS = /https?:\/\/[^\s<>`]+(?:[\s,;]+https?:\/\/[^\s<>`]*[^\s<>`.,:;!?)]){2,}/g;
/** A run that touches a hyphen is part of a UUID or a name, and one without a letter is a number. */
const HASH = /(?<![\w-])(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{8,64}(?![\w-])/g;
/** Code keeps its constants, so only what has the length of a commit's hash is shortened there. */
const HASH_IN_CODE = /\b[\da-f]{40}\b/g;
const COMMIT_PATH = /\/commits?\/([\da-f]{7})[\da-f]*\/?$/;
const NUMBERED_PATH = /\/(pull|issues|discussions|merge_requests|pullrequest|_workitems\/edit)\/(\d+)(?:\/|$)/;
const COMMENT_ANCHOR = /#(?:discussion_r|r|issuecomment-|pullrequestreview-|note_)\d|[?&]discussionId=/;
/** Any other part of a path may be an id or a secret, and tells a reader nothing. */
const READABLE_PATH_PART = /^(?:[\w.-]+\.[a-z]{1,5}|[a-z]+\d{0,4}(?:[_-][a-z]+\d{0,4}|[_-]\d{1,4})*)$/;

/** Shortens each URL and hash. `commentUrl` tells a link within the repository from one to another. */
export function tidy(sentence: string, commentUrl: string): string {
  const shortHash = (hash: string): string => hash.slice(0, SHORT_HASH_CHARS);
  return splitAtCode(truncate(sentence, MAX_SENTENCE_CHARS))
    .map((part, index) =>
      index % 2
        ? `\`${part.replace(HASH_IN_CODE, shortHash)}\``
        : part
            .replace(RUN_OF_URLS, LINKS)
            .replace(URL_IN_TEXT, (url) => nameOfLink(url, commentUrl))
            .replace(HASH, shortHash),
    )
    .join('')
    .replace(/\s+/g, ' ')
    .trim();
}

function nameOfLink(link: string, commentUrl: string): string {
  if (!URL.canParse(link)) return link;
  const { host, pathname, search, hash, searchParams } = new URL(link);
  const commit = COMMIT_PATH.exec(pathname)?.[1];
  if (commit) return commit;

  const numbered = NUMBERED_PATH.exec(pathname);
  if (numbered) {
    const repository = pathname.slice(0, numbered.index).replace(/\/-$/, '');
    const isHere = commentUrl.includes(`//${host}${repository}/`);
    const sign = numbered[1] === 'merge_requests' || numbered[1] === 'pullrequest' ? '!' : '#';
    const name = `${isHere ? '' : repository.split('/').at(-1)}${sign}${numbered[2]}`;
    return COMMENT_ANCHOR.test(search + hash) ? `${name} (comment)` : name;
  }

  const sourcePath = pathname.includes('/_git/') ? searchParams.get('path') : /\/blob\/.+/.exec(pathname)?.[0];
  const file = sourcePath?.split('/').at(-1);
  const line = /^#L(\d+)/.exec(hash)?.[1] ?? searchParams.get('line');
  if (file) return line ? `${file}:${line}` : file;

  const site = host.replace(/^www\./, '');
  const parts = pathname.split('/').filter(Boolean);
  const at = parts.findLastIndex((part) => part.length <= MAX_PATH_PART_CHARS && READABLE_PATH_PART.test(part));
  return [site, at > 0 && '…', parts[at], at < parts.length - 1 && '…'].filter(Boolean).join('/');
}

/** Cuts a text between words, so that no part of a secret is left where masking would not recognise it. */
export function truncate(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const head = text.slice(0, maxChars - 2);
  // The class is ASCII, because Chinese, Japanese and Thai have no spaces and can be cut anywhere.
  const wholeWords = /[!-~]/.test(text[head.length] ?? '') ? head.replace(/(?<![!-~])[!-~]+$/, '') : head;
  const kept = wholeWords.replace(/[\uD800-\uDBFF]$/, '').trimEnd();
  const isInCode = splitAtCode(text).length > 1 && kept.split('`').length % 2 === 0;
  return isInCode ? `${kept}…\`` : `${kept}…`;
}
