import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { JudgedPull, LedgerEntry } from '../../lib/model/records';
import type { Request } from '../../lib/model/verdict';
import { FORGES } from '../../lib/report/forges';
import { type Entry, isNew } from '../../lib/report/report';
import { plural, whyNotSure, whyRespond } from '../../lib/text/report';
import { formatWait } from '../../lib/text/times';
import { explanationUrl } from '../shared/explanation-link';
import { Icon } from '../shared/Icon';
import { withCode } from '../shared/with-code';

export interface Delivery {
  ledger: ReadonlyMap<string, LedgerEntry>;
  onSeen(item: Request): void;
}

const SHOWN_AT_FIRST = 3;

export function PullHeading({ pull, children }: { pull: JudgedPull; children?: ComponentChildren }): VNode {
  return (
    <>
      <h3>
        <a href={pull.url} target="_blank" rel="noreferrer" dir="auto" title={pull.title}>
          {pull.title}
        </a>
      </h3>
      <a
        class="explain"
        href={explanationUrl(pull.url)}
        target="_blank"
        rel="noreferrer"
        title="Why each comment is listed or not"
        aria-label={`Explain #${pull.number}`}
      >
        <Icon name="explain" />
      </a>
      <p class="where">
        <span class="repository" title={pull.repository.url}>
          <bdi>{pull.repository.name}</bdi>
        </span>
        <span>#{pull.number}</span>
        <span class="forge">{FORGES[pull.repository.forge].name}</span>
        {pull.draft && <span class="tag">Draft</span>}
        {children}
      </p>
    </>
  );
}

/** Without `delivery`, as in the folded lists, items are never new and being seen records nothing. */
export function PullCard({ entry, delivery }: { entry: Entry; delivery?: Delivery }): VNode {
  const items = entry.items.map((item) => <Item key={item.key} item={item} delivery={delivery} />);
  const folded = items.length > SHOWN_AT_FIRST + 1 ? items.splice(SHOWN_AT_FIRST) : [];
  return (
    <li class="pull">
      <PullHeading pull={entry.pull}>
        {entry.stale && (
          <span class="tag stale" title="The last scan could not read this pull request.">
            Stale
          </span>
        )}
        <span class="wait">waiting {formatWait(entry.waitingSince, Date.now())}</span>
      </PullHeading>
      {items}
      {folded.length > 0 && (
        <details>
          <summary>{plural(folded.length, 'more request')}</summary>
          {folded}
        </details>
      )}
    </li>
  );
}

function Item({ item, delivery }: { item: Request; delivery?: Delivery }): VNode {
  const link = useRef<HTMLAnchorElement>(null);
  const fresh = delivery !== undefined && isNew(item, delivery.ledger);

  // An item is delivered by being on screen, not by being further down the list.
  useEffect(() => {
    if (!fresh || !link.current) return;
    const observer = new IntersectionObserver(
      (sightings) => {
        if (!sightings.some(({ intersectionRatio }) => intersectionRatio >= 0.5)) return;
        observer.disconnect();
        delivery.onSeen(item);
      },
      { threshold: 0.5 },
    );
    observer.observe(link.current);
    return () => observer.disconnect();
  }, [fresh, item.key, item.contentHash]);

  return (
    <a ref={link} class={item.blocking ? 'item blocking' : 'item'} href={item.url} target="_blank" rel="noreferrer">
      <span class="words" dir="auto">
        {fresh && <span class="tag new">New</span>}
        <span class="quote">{item.words ? withCode(item.words) : <i>An image or attachment</i>}</span>
      </span>
      <span class="why">
        <b>{item.doubt ? 'Why not sure:' : 'Why respond:'}</b>{' '}
        {item.doubt ? whyNotSure(item, item.doubt) : whyRespond(item, Date.now())}
      </span>
    </a>
  );
}
