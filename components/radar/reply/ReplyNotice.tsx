import type { ComponentChildren, VNode } from 'preact';
import { LinkButton } from '@/components/ui/LinkButton';
import { Notice } from '@/components/ui/Notice';
import { SHARED } from '@/lib/core/text/strings';
import type { ReplyActions } from '@/lib/features/radar/replies/actions';
import { forgeOf, type ReplyProblem } from '@/lib/features/radar/replies/strings';
import type { ReplyTarget } from '@/lib/features/radar/replies/types';
import { FORGES } from '@/lib/integrations/forges/descriptions';
import { ReplaceTokenLink } from './ReplaceTokenLink';
import { REPLY_BOX as TEXT } from './strings';

interface Props {
  /** With a title, the notice is about something that has failed. */
  explanation: ReplyProblem & { title?: string };
  target: ReplyTarget;
  /** The account whose token the user would replace. */
  accountId?: string;
  actions: Pick<ReplyActions, 'openSettings'>;
  /** Shown between the explanation and the links. */
  detail?: ComponentChildren;
  /** Further links. */
  children?: ComponentChildren;
}

export function ReplyNotice({ explanation, target, accountId, actions, detail, children }: Props): VNode {
  const { title, cause, fix, inSettings, needsToken } = explanation;
  return (
    <Notice title={title ?? cause} role={title ? 'alert' : 'note'}>
      {title ? `${cause} ${fix}` : fix}
      {detail}
      <p class="actions">
        {needsToken && accountId ? (
          <ReplaceTokenLink accountId={accountId} />
        ) : (
          inSettings && <LinkButton onClick={actions.openSettings}>{SHARED.openSettings}</LinkButton>
        )}
        <a href={target.url} target="_blank" rel="noreferrer">
          {TEXT.open(FORGES[forgeOf(target)].name)}
        </a>
        {children}
      </p>
    </Notice>
  );
}
