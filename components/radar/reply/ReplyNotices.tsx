import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { LinkButton } from '@/components/ui/LinkButton';
import { Notice } from '@/components/ui/Notice';
import type { PullRequest } from '@/lib/core/types/conversation';
import type { ReplyActions } from '@/lib/features/radar/replies/actions';
import { explainFailure, OBSTACLES } from '@/lib/features/radar/replies/strings';
import { ReplyNotice } from './ReplyNotice';
import { REPLY_BOX as TEXT } from './strings';
import type { ReplyState } from './use-reply';

interface Props {
  state: ReplyState;
  conversation: PullRequest;
  actions: ReplyActions;
}

/** What has gone wrong with the last press, and what would with the next. */
export function ReplyNotices({ state, conversation, actions }: Props): VNode {
  const { target, accountId, failed, obstacles, draft, newWriters, lengthError } = state;
  const [isChecking, setChecking] = useState(false);
  const explained = failed && explainFailure(failed, Date.now());
  // After the token has been replaced or checked again, its refusal no longer says what to do.
  const isRefusalOutdated = explained?.needsToken && !obstacles.reply?.needsToken && !obstacles.resolve?.needsToken;
  const failure = isRefusalOutdated ? { title: explained.title, ...TEXT.earlierRefusal } : explained;
  // A lock does not stop everybody, and not every forge says whether it stops the user.
  const lock = conversation.locked ? OBSTACLES.locked(conversation.repository.forge) : undefined;
  // Not being allowed to resolve is usual for a reviewer, and the missing buttons show it.
  const obstacle = obstacles.reply ?? lock ?? (obstacles.resolve?.inSettings ? obstacles.resolve : undefined);
  const isFailureOfObstacle = failure?.cause === obstacle?.cause;
  // Without an active account there is nobody to ask the forge as.
  const needsActiveAccount = obstacle === OBSTACLES.paused || obstacle === OBSTACLES.noAccount;

  function checkAgain(): void {
    setChecking(true);
    void actions.checkAgain(conversation).finally(() => setChecking(false));
  }
  const checkButton = <LinkButton onClick={checkAgain}>{isChecking ? TEXT.checking : TEXT.checkAgain}</LinkButton>;

  return (
    <>
      {failed && failure && (
        <ReplyNotice explanation={failure} target={target} accountId={accountId} actions={actions}>
          {isFailureOfObstacle && checkButton}
          <LinkButton onClick={() => actions.discard(failed)}>{TEXT.dismiss}</LinkButton>
        </ReplyNotice>
      )}
      {obstacle && !isFailureOfObstacle && (
        <ReplyNotice explanation={obstacle} target={target} accountId={accountId} actions={actions}>
          {!needsActiveAccount && checkButton}
        </ReplyNotice>
      )}
      {newWriters.length > 0 && <Notice title={TEXT.changed(newWriters)} />}
      {lengthError && <Notice title={lengthError} />}
      {draft.isUnsaved && <Notice title={TEXT.notSaved}>{TEXT.notSavedFix}</Notice>}
    </>
  );
}
