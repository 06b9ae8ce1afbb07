import * as v from 'valibot';

/**
 * The messages that a content script can send. None names a pull request: the worker takes that from the sender's tab.
 */
export const PullPageMessage = v.variant('type', [
  // Both ask for the page's highlights. `reread` also asks the worker to read the pull request from its forge again.
  v.object({ type: v.picklist(['highlights', 'reread']) }),
  v.object({ type: v.literal('open-tool'), tab: v.string() }),
  // The page locator found no comment on the page, so the forge's markup may have changed.
  v.object({ type: v.literal('unknown-markup') }),
]);
export type PullPageMessage = v.InferOutput<typeof PullPageMessage>;

export const MinorChangeMessage = v.object({ type: v.literal('changed'), isMinor: v.literal(true) });
