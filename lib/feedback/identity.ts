import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Comment, PullRef } from '../model/conversation';

export function itemKey(pull: PullRef, comment: Comment): string {
  return `${pull.repository.forge}|${pull.url}|${comment.id}`;
}

function hash(text: string): string {
  return `sha256:${bytesToHex(sha256(utf8ToBytes(text)))}`;
}

function normalise(body: string): string {
  return body.replace(/\r\n?/g, '\n').trim();
}

/** The hash of `state.json`: blind to line endings and to whitespace around the body. */
export function contentHash(body: string): string {
  return hash(normalise(body));
}

/** Also blind to the spacing between words, except in fenced code, where spacing can be the request. */
export function wordingHash(body: string): string {
  const parts = normalise(body).split('```');
  return hash(parts.map((part, index) => (index % 2 ? part : part.replace(/\s+/g, ' '))).join('```'));
}
