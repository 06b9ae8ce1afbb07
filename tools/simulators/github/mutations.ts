import type { Token } from './accounts';
import { TypedError } from './graph';
import type { World } from './world';

/** Only `resolveReviewThread` is here, so any other mutation gives null. */
export function mutationsFor(world: World, token: Token): object {
  return {
    resolveReviewThread({ input: { threadId } }: { input: { threadId: string } }): object {
      const isWanted = ({ number }: { number: number }): boolean => `PRRT_${number}` === threadId;
      const pull = world.repositories.flatMap(({ pulls }) => pulls).find(({ threads }) => threads.some(isWanted));
      const thread = pull?.threads.find(isWanted);
      if (!pull || !thread || world.access(token, pull.repository) !== 'readable')
        return new TypedError('NOT_FOUND', `Could not resolve to a node with the global id of '${threadId}'.`);
      if (token.scopes && !token.scopes.some((scope) => scope === 'repo' || scope === 'public_repo'))
        return new TypedError('INSUFFICIENT_SCOPES', 'Your token has not been granted the required scopes.');
      if (!token.scopes && !['comments', 'write-contents'].every((each) => token.permissions.includes(each)))
        return new TypedError('FORBIDDEN', 'Resource not accessible by personal access token');
      if (!pull.mayResolve(token.user))
        return new TypedError('FORBIDDEN', `${token.user.login} does not have the correct permissions.`);
      thread.resolved = true;
      return { thread: { id: threadId, isResolved: true } };
    },
  };
}
