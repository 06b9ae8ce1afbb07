import { DEBT_MARKER, NUDGE_MARKER, REVIEW_MARKER } from '@/lib/core/comment-markers';
import type { PullComment, PullRequest, Thread } from '@/lib/core/types/conversation';

const GENERATED = new RegExp(String.raw`^\s*(?:${NUDGE_MARKER}|${DEBT_MARKER})`);
const REVIEW = new RegExp(String.raw`^\s*${REVIEW_MARKER}(?:\s+<!--.*)*\s+### .*\s+(.+)`);

/** The extension's own nudges and debt comments go out under the user's name, but are not the user speaking. */
export function isGenerated({ body }: PullComment): boolean {
  return GENERATED.test(body);
}

/** Our own comment that was posted as a closed thread, so as to hold up no merge, settles no reply to it. */
export function isPostedClosed({ postsClosedThreads }: PullRequest, { comments: [first] }: Thread): boolean {
  return postsClosedThreads === true && first !== undefined && isGenerated(first);
}

/** Whether a comment is a review that somebody posted with this extension. */
export function isPostedReview({ body }: PullComment): boolean {
  return REVIEW.test(body);
}

/** A review that the user approved is theirs. It says what it wants under its heading; the rest describes the code. */
export function spokenIn({ text, body }: PullComment): string {
  return REVIEW.exec(body)?.[1] ?? text ?? body;
}
