// The parts of an item that both its row and the pane beside the list show.

import type { VNode } from 'preact';
import { RADAR } from '@/components/radar/strings';
import { renderInlineCode } from '@/components/ui/inline-code';
import type { ListedComment } from '@/lib/features/radar/engine/types';
import type { Item } from '@/lib/features/radar/report/items';
import { describeRequest, whyNotSure, whyRespond } from '@/lib/features/radar/report/strings';

const TEXT = RADAR.row;

/** The sentence that says why an item is listed, where its own words do not. */
export function reasonFor(
  { kind, comment }: Item,
  { hasDate = true } = {},
): { label: string; text: string } | undefined {
  if (kind !== 'request') return undefined;
  return comment.doubt
    ? { label: TEXT.whyNotSure, text: whyNotSure(comment, comment.doubt) }
    : { label: TEXT.whyRespond, text: hasDate ? whyRespond(comment, Date.now()) : describeRequest(comment) };
}

/** The words that a row leads with. */
export function Excerpt({ item }: { item: Item }): VNode {
  if (item.kind === 'review') return <bdi class="quote">{renderInlineCode(item.pull.title)}</bdi>;
  const answer = item.kind === 'sent-request' && item.comment.answer;
  const { words } = answer || item.comment;
  return (
    <bdi class="quote">
      {words ? renderInlineCode(words) : <i>{TEXT.noWords}</i>}
      {answer && <span class="muted">{renderInlineCode(` (${TEXT.youAsked} ${item.comment.words})`)}</span>}
    </bdi>
  );
}

export function Location({ location }: Pick<ListedComment, 'location'>): VNode | null {
  if (!location) return null;
  return (
    <code class="file-line" title={location.path}>
      <bdi>{location.path.split('/').at(-1)}</bdi>
      {location.line && `:${location.line}`}
    </code>
  );
}

export function Reason({ item, hasDate }: { item: Item; hasDate?: boolean }): VNode | null {
  const reason = reasonFor(item, { hasDate });
  if (!reason) return null;
  return (
    <span class="why">
      <b>{reason.label}</b> {renderInlineCode(reason.text)}
    </span>
  );
}
