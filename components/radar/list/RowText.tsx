import type { VNode } from 'preact';
import { RADAR } from '@/components/radar/strings';
import { triageStatus } from '@/components/radar/triage-actions';
import { renderInlineCode } from '@/components/ui/inline-code';
import { formatWait } from '@/lib/core/text/times';
import { type Item, isAnswered, isBlocking, peopleOf, waitingSinceOf } from '@/lib/features/radar/report/items';
import type { Row } from '@/lib/features/radar/report/rows';
import { isOwn } from './commands';
import { Excerpt, Location, Reason } from './ItemText';
import { ReviewFacts } from './ReviewFacts';
import type { List } from './use-list';
import { isUnreported } from './use-seen-tracking';

const TEXT = RADAR.row;

function peopleLine({ item, items }: Row): string {
  const people = [...new Set(items.flatMap(peopleOf))];
  const [first] = items;
  if (item?.kind === 'sent-request' && item.comment.answer) return TEXT.answered(item.comment.answer.by);
  if (first?.kind === 'sent-request') return TEXT.askedOf(people);
  return first?.kind === 'promise' && people.length ? TEXT.promisedTo(people.join(', ')) : people.join(', ');
}

/** A row's two lines, and under them the reason if the row is current or blocking. */
export function RowText({ row, list, isCurrent }: { row: Row; list: List; isCurrent: boolean }): VNode {
  const { pull, item, items } = row;
  const now = Date.now();
  const isNew = items.some((each) => isUnreported(each, list) || isAnswered(each));
  // An open fold leaves the reason to the row of the blocking request itself.
  const blocking = item || !list.cursor.isOpen(row.key) ? items.find(isBlocking) : undefined;
  const explained = blocking ?? (isCurrent ? item : undefined);
  const reference = `${pull.repository.name.split('/').at(-1)} #${pull.number}`;
  const people = peopleLine(row);
  return (
    <span class="row-text">
      <span class="row-top">
        {item ? <Excerpt item={item} /> : <bdi class="quote">{renderInlineCode(pull.title)}</bdi>}
        {isNew && <span class="new-dot" role="img" aria-label={TEXT.new} title={TEXT.new} />}
        {items.length > 0 && <span class="wait">{formatWait(Math.min(...items.map(waitingSinceOf)), now)}</span>}
      </span>
      <span class="row-details">
        {!item && items.length > 0 && <span class="tag">{TEXT.count(items.length, list.name)}</span>}
        <Tags row={row} list={list} />
        {people && <bdi class="people">{people}</bdi>}
        <Location location={item?.comment?.location} />
        {!row.foldKey && (
          <span class="pull-name">
            <bdi>{item?.comment ? renderInlineCode(pull.title) : reference}</bdi>
          </span>
        )}
      </span>
      {item?.kind === 'review' && <ReviewFacts pull={pull} review={item.review} />}
      {explained && <Reason item={explained} hasDate={isCurrent} />}
      {item && <Hints item={item} showsAll={isCurrent} />}
    </span>
  );
}

/** What the user must not overlook about a row: why it is hidden, an unsent reply, and that it may be out of date. */
function Tags({ row: { pull, item, items, foldKey }, list }: { row: Row; list: List }): VNode {
  const decision = list.decisionFor(pull, item);
  const replies = items.map(({ key }) => list.replyStatusOf(pull, key));
  const isDismissed = decision?.kind === 'not-for-me' && item && isOwn(item);
  return (
    <>
      {decision && !(foldKey && decision.kind === 'muted') && (
        <span class="tag">{isDismissed ? RADAR.triage.dismissed : triageStatus(decision, Date.now())}</span>
      )}
      {replies.includes('failed') && <span class="tag blocking">{TEXT.replies.failed}</span>}
      {replies.includes('draft') && <span class="tag not-sure">{TEXT.replies.draft}</span>}
      {!foldKey && list.snapshot.scan?.finished?.stale?.includes(pull.url) && (
        <span class="tag stale" title={TEXT.staleAbout}>
          {TEXT.stale}
        </span>
      )}
    </>
  );
}

/** Facts that may help the user to respond. Only an unsent reply is worth a line on a row that is not current. */
function Hints({ item: { kind, comment }, showsAll }: { item: Item; showsAll: boolean }): VNode | null {
  if (kind !== 'request') return null;
  const hints = (comment.hints ?? []).filter((hint) => showsAll || hint === 'unsent-reply');
  if (!hints.length && !comment.bySecondOpinion) return null;
  return (
    <span class="hints">
      {comment.bySecondOpinion && <span class="tag">{TEXT.bySecondOpinion}</span>}
      {hints.map((hint) => (
        <span key={hint} class={hint === 'unsent-reply' ? 'tag not-sure' : 'tag'}>
          {TEXT.hints[hint]}
        </span>
      ))}
    </span>
  );
}
