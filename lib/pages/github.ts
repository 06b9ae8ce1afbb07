// Finds comments on GitHub's four pull request pages: Conversation and Files, each classic and in React.
import { commentAnchor } from '../addresses/github';

const CLASSIC_THREAD = '.js-resolvable-timeline-thread-container';
/** In order of preference. Class names of the React pages are hashed, and so of no use. */
const THREAD_BOXES = [CLASSIC_THREAD, '[data-marker-id]', 'article', '[data-testid="review-thread"]'];
const COMMENT_ELEMENT_ID = /^(?:issuecomment-|pullrequestreview-|discussion_r|r)\d+$/;

/** People paste links to comments, and those must not be taken for the comment. */
function findAll(root: ParentNode, selector: string): Element[] {
  return [...root.querySelectorAll(selector)].filter((element) => !element.closest('.markdown-body'));
}

function boxAround(element: Element): Element {
  return THREAD_BOXES.map((selector) => element.closest(selector)).find((box) => box !== null) ?? element;
}

function findInThread(root: ParentNode, anchor: string): Element | undefined {
  const number = anchor.replace('discussion_r', '');
  const [rendered] = findAll(root, `[id="${anchor}"], [id="r${number}"]`);
  if (rendered) return boxAround(rendered);
  // A collapsed thread has no comment elements, only these traces.
  const collapsed = findAll(root, `${CLASSIC_THREAD}[data-hidden-comment-ids]`).find((thread) =>
    thread.getAttribute('data-hidden-comment-ids')?.split(',').includes(number),
  );
  const [link] = findAll(
    root,
    `[data-testid="comment-header"] a[href$="#r${number}"], article h2 a[href$="#r${number}"]`,
  );
  return collapsed ?? (link && boxAround(link));
}

/** The element to mark for a comment, or for the thread that has these comments. */
export function findTarget(root: ParentNode, commentIds: string[]): Element | undefined {
  for (const anchor of commentIds.map((id) => CSS.escape(commentAnchor(id)))) {
    if (anchor.startsWith('discussion_r')) {
      const thread = findInThread(root, anchor);
      if (thread) return thread;
      continue;
    }
    // A classic review has its id twice; the inner one is the summary without its threads.
    const comment = findAll(root, `[id="${anchor}"]`).at(-1);
    if (comment) return comment;
  }
  return undefined;
}

/** Each comment that the page shows, and whether its thread looks resolved. A difference means that something happened. */
export function readSigns(root: ParentNode): Map<string, boolean> {
  const comments = [
    ...root.querySelectorAll('[id^="issuecomment-"], [id^="pullrequestreview-"], [id^="discussion_r"], [id^="r"]'),
  ];
  const looksResolved = (box: Element): boolean =>
    box.getAttribute('data-resolved') === 'true' ||
    box.querySelector('[data-testid="unified-comment-unresolve-button"]') !== null;
  return new Map(
    comments
      .filter(({ id }) => COMMENT_ELEMENT_ID.test(id))
      .map((comment) => [comment.id, looksResolved(boxAround(comment))]),
  );
}
