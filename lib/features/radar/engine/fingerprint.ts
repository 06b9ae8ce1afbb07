// Reduces a comment to what stays the same each time that a program fills in a template.
import { REVIEW_MARKER } from '@/lib/core/comment-markers';
import { sha256Hex } from '@/lib/core/utils/hash';

/** Only the start of a comment is read, which bounds the cost of a long report. */
const MAX_READ_CHARS = 1000;
/** Templates often end in a list or a table that varies, so comments are compared by their first letters. */
const MAX_COMPARED_LETTERS = 40;
const HASH_CHARS = 8;

const QUOTATION = /^ {0,3}>.*/gm;
const CODE = /```[\s\S]*?(?:```|$)|`[^`\n]*`/g;
/** An HTML comment or tag, a link's address, a mention, or a word with a digit in it, such as a commit hash. */
const FILLED_IN = /<!--[\s\S]*?(?:-->|$)|<[^<>]*>|https?:\/\/[^\s)]+|@[\w/-]+|(?<![\w./#-])[a-z_./#-]*\d[\w./#-]*/g;
const LINK_OR_HASH_OR_MARKER = /https?:\/\/|\b(?=[a-f]*\d)[\da-f]{7,40}\b|<!--/;

export interface Fingerprint {
  /** Equal for comments that open with the same words. */
  hash: string;
  /** How many letters are left of the comment. */
  letters: number;
  /** The comment has a link, a commit hash or a hidden marker, as most notices do. */
  hasReference: boolean;
}

/** Programs open a template with an HTML comment, to find it again. Ours on a review stands before a person's words. */
export function hasHiddenMarker(body: string): boolean {
  return body.startsWith('<!--') && !body.startsWith(REVIEW_MARKER);
}

export function fingerprintOf(body: string): Fingerprint {
  const prose = body.slice(0, MAX_READ_CHARS).toLowerCase().replace(CODE, ' ').replace(QUOTATION, '');
  const letters = prose.replace(FILLED_IN, '').replace(/\P{L}+/gu, '');
  return {
    hash: sha256Hex(letters.slice(0, MAX_COMPARED_LETTERS)).slice(0, HASH_CHARS),
    letters: letters.length,
    hasReference: LINK_OR_HASH_OR_MARKER.test(prose),
  };
}
