import type { Comment } from '../model/conversation';

const GENERATED = /^\s*<!-- pr-feedback-radar:(?:nudge|debt) -->/;

/** The extension's own nudges and debt comments go out under the user's name, but are not the user speaking. */
export function isGenerated({ body }: Comment): boolean {
  return GENERATED.test(body);
}
