/**
 * Raise this when the readers begin to store something that a cached conversation lacks. It is part of every revision
 * mark and fingerprint, so each conversation then counts as changed, and stays in use until it has been read again.
 */
const CONVERSATION_FORMAT = 2;

/** A text that differs whenever one of the values does. */
export function markOf(...values: unknown[]): string {
  return JSON.stringify([CONVERSATION_FORMAT, ...values]);
}
