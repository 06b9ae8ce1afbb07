import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { LinkButton } from '@/components/ui/LinkButton';
import type { ReplyActions } from '@/lib/features/radar/replies/actions';
import { type Orphan, orphansIn } from '@/lib/features/radar/replies/orphans';
import { explainFailure } from '@/lib/features/radar/replies/strings';
import type { Snapshot } from '@/lib/features/radar/types';
import { ReplyNotice } from './ReplyNotice';
import { ORPHANS, REPLY_BOX } from './strings';
import './reply.css';

/** Shows the drafts and failed replies whose items have left every list. It renders nothing while there are none. */
export function OrphanedDrafts({ snapshot, actions }: { snapshot: Snapshot; actions: ReplyActions }): VNode | null {
  const orphans = useMemo(() => orphansIn(snapshot), [snapshot]);
  // Failures come first, since the user may believe that those were sent.
  const [first, ...rest] = orphans
    .toSorted((a, b) => (b.reply?.at ?? 0) - (a.reply?.at ?? 0))
    .map((orphan) => <OrphanNotice key={orphan.key} orphan={orphan} actions={actions} />);
  if (!first) return null;
  return (
    <section class="orphaned-drafts problems" aria-label={ORPHANS.label}>
      {first}
      {rest.length > 0 && (
        <details>
          <summary>{ORPHANS.more(rest.length)}</summary>
          <div class="problems">{rest}</div>
        </details>
      )}
    </section>
  );
}

function OrphanNotice({ orphan, actions }: { orphan: Orphan; actions: ReplyActions }): VNode {
  const { key, draft, reply } = orphan;
  const [copying, setCopying] = useState<'done' | 'refused'>();
  const failure = reply && explainFailure(reply, Date.now());
  // There is no box here in which to try again.
  const explanation = failure
    ? { ...failure, fix: failure.inSettings ? failure.fix : ORPHANS.finishThere }
    : { cause: ORPHANS.title, fix: ORPHANS.why };
  const copy = (text: string): Promise<void> =>
    navigator.clipboard.writeText(text).then(
      () => setCopying('done'),
      () => setCopying('refused'),
    );
  const detail = draft && (
    <>
      <textarea readOnly rows={2} dir="auto" aria-label={ORPHANS.text} value={draft.text} />
      {copying === 'refused' && <p>{ORPHANS.copyRefused}</p>}
    </>
  );
  return (
    <ReplyNotice explanation={explanation} target={orphan} actions={actions} detail={detail}>
      {draft && (
        <LinkButton onClick={() => copy(draft.text)}>{copying === 'done' ? ORPHANS.copied : ORPHANS.copy}</LinkButton>
      )}
      <LinkButton onClick={() => actions.discard({ key, id: reply?.id }, { andDraft: true })}>
        {draft ? ORPHANS.discard : REPLY_BOX.dismiss}
      </LinkButton>
    </ReplyNotice>
  );
}
