import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { IconButton } from '@/components/ui/IconButton';
import { renderInlineCode } from '@/components/ui/inline-code';
import { LinkButton } from '@/components/ui/LinkButton';
import type { FeedbackRequest } from '@/lib/features/radar/engine/types';
import { isNew } from '@/lib/features/radar/report/report';
import { whyNotSure, whyRespond } from '@/lib/features/radar/report/strings';
import type { TriageDecision } from '@/lib/features/radar/triage/types';
import type { JudgedPull, LedgerEntry } from '@/lib/features/radar/types';
import { RADAR } from './strings';
import { restoreLabel, TRIAGE_ACTIONS, triageStatus } from './triage-actions';
import { useTriage } from './use-triage';

/** What a row needs in order to tell whether its request is new, and to record that the user has seen it. */
export interface SeenTracking {
  /** The requests that the user had already seen, or been sent in a digest, when the page opened, by key. */
  ledger: ReadonlyMap<string, LedgerEntry>;
  onSeen(item: FeedbackRequest): void;
}

const TEXT = RADAR.item;
/** A request counts as seen once this share of its row is on screen. */
const MIN_VISIBLE_RATIO = 0.5;

interface Props {
  pull: JudgedPull;
  item: FeedbackRequest;
  /** Absent in the collapsed lists under the report, where a request is never new and seeing it is not recorded. */
  seenTracking?: SeenTracking;
  /**
   * The pull request was opened more than `settings.windowDays` days ago. The New view leaves its requests out, so they
   * get no New tag.
   */
  isOlder: boolean;
}

/** One row of the list, with its triage buttons. An "item" is a request: something that a comment asks of the user. */
export function Item({ pull, item, seenTracking, isOlder }: Props): VNode {
  const triage = useTriage();
  const link = useRef<HTMLAnchorElement>(null);
  const isUnseen = seenTracking !== undefined && isNew(item, seenTracking.ledger);
  const decision = triage.decisionFor(pull, item);
  const { selection } = triage;

  // A request counts as seen only once it is on screen, not while it is further down the list. A
  // provisional verdict may yet be withdrawn, so it is not recorded.
  useEffect(() => {
    if (!isUnseen || pull.provisional || !link.current) return;
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some(({ intersectionRatio }) => intersectionRatio >= MIN_VISIBLE_RATIO)) return;
        observer.disconnect();
        seenTracking.onSeen(item);
      },
      { threshold: MIN_VISIBLE_RATIO },
    );
    observer.observe(link.current);
    return () => observer.disconnect();
  }, [isUnseen, pull.provisional, item.key, item.contentHash]);

  const select = (): void => selection?.select(item.key);
  // In the inbox, a plain click selects the request. Enter, a double click or a click with a modifier opens its link.
  const onClick = (event: MouseEvent): void => {
    // `detail` is the click count: 0 for Enter, and 2 for the second click of a double click.
    const isSingleClick = event.detail === 1;
    if (!selection || !isSingleClick || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    select();
  };

  return (
    <div class="request">
      <a
        ref={link}
        class={item.blocking ? 'item blocking' : 'item'}
        href={item.url}
        target="_blank"
        rel="noreferrer"
        data-key={item.key}
        aria-current={selection?.key === item.key}
        onFocus={select}
        onClick={onClick}
      >
        <span class="words">
          {isUnseen && !isOlder && <span class="tag new">{TEXT.new}</span>}
          <bdi class="quote">{item.words ? renderInlineCode(item.words) : <i>{TEXT.noWords}</i>}</bdi>
        </span>
        <span class="why">
          <b>{item.doubt ? TEXT.whyNotSure : TEXT.whyRespond}</b>{' '}
          {item.doubt ? whyNotSure(item, item.doubt) : whyRespond(item, Date.now())}
        </span>
        <Hints item={item} />
      </a>
      {!decision && (
        <div class="triage">
          {TRIAGE_ACTIONS.map(({ kind, icon, label, key }) => (
            <IconButton
              key={kind}
              icon={icon}
              label={label}
              shortcut={key}
              onClick={() => triage.apply(kind, pull, item)}
            />
          ))}
        </div>
      )}
      {/* A mute hides the whole pull request, so the card's heading names it once instead. */}
      {decision && decision.kind !== 'muted' && <HiddenBy decision={decision} />}
    </div>
  );
}

/** Names the decision that hides an item or a pull request, with a button that reverses it. */
export function HiddenBy({ decision }: { decision: TriageDecision }): VNode {
  const { restore } = useTriage();
  return (
    <p class="hidden-by">
      <span class="tag">{triageStatus(decision, Date.now())}</span>
      <LinkButton onClick={() => restore(decision)}>{restoreLabel(decision)}</LinkButton>
    </p>
  );
}

/** Tags with facts that may help the user to respond, such as that they have pushed since the request. */
export function Hints({ item }: { item: FeedbackRequest }): VNode | null {
  if (!item.hints?.length && !item.bySecondOpinion) return null;
  return (
    <span class="hints">
      {item.bySecondOpinion && <span class="tag">{TEXT.bySecondOpinion}</span>}
      {item.hints?.map((hint) => (
        <span key={hint} class={hint === 'unsent-reply' ? 'tag not-sure' : 'tag'}>
          {TEXT.hints[hint]}
        </span>
      ))}
    </span>
  );
}
