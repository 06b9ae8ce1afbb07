import type { ComponentChildren, VNode } from 'preact';
import { ScanProgress } from '@/components/radar/ScanProgress';
import { RADAR } from '@/components/radar/strings';
import { Icon } from '@/components/ui/Icon';
import { LinkButton } from '@/components/ui/LinkButton';
import { isSendingReply } from '@/lib/features/radar/replies/status';
import { isFiltering, NO_FILTERS } from '@/lib/features/radar/report/filters';
import { type Health, isCatchingUp } from '@/lib/features/radar/report/health';
import { allAwaiting } from '@/lib/features/radar/report/report';
import {
  countLine,
  emptyLine,
  nothingNewInWindow,
  skippedAccountLines,
  tokenReachLines,
  uncountedLines,
} from '@/lib/features/radar/report/strings';
import { countOf, LIST_NAMES } from '@/lib/features/radar/report/views';
import type { List } from './use-list';

const TEXT = RADAR.empty;

interface PlaceholderProps {
  heading: string;
  lines?: string[];
  isAllClear?: boolean;
  children?: ComponentChildren;
}

function Placeholder({ heading, lines = [], isAllClear, children }: PlaceholderProps): VNode {
  return (
    <div class="placeholder">
      {isAllClear && (
        <span class="placeholder-icon">
          <Icon shape="check" />
        </span>
      )}
      <h2>{heading}</h2>
      {lines.map((line) => (
        <p key={line} class="muted">
          {line}
        </p>
      ))}
      {children}
    </div>
  );
}

/** Shown in place of an empty list. It says that there is nothing only after a complete scan. */
export function EmptyList({ list, health }: { list: List; health: Health }): VNode {
  const { name, snapshot, report } = list;
  if (isFiltering(list.filters)) {
    return (
      <Placeholder heading={TEXT.filtered}>
        {LIST_NAMES.filter((other) => other !== 'new' && list.lists[other].length > 0).map((other) => (
          <LinkButton key={other} onClick={() => list.show(other)}>
            {TEXT.elsewhere(countOf(list.lists[other]), RADAR.lists[other].name)}
          </LinkButton>
        ))}
        <LinkButton onClick={() => list.setFilters(NO_FILTERS)}>{TEXT.clearFilters}</LinkButton>
      </Placeholder>
    );
  }
  if (name === 'hidden') return <Placeholder heading={RADAR.lists.hidden.empty} />;
  if (isSendingReply(snapshot)) return <Placeholder heading={TEXT.sending} />;
  if (isCatchingUp(health)) return <Placeholder heading={TEXT.catchingUp} lines={[TEXT.unscannedAdvice]} />;
  if (health.state === 'failing') return <Placeholder heading={TEXT.incomplete} lines={[TEXT.incompleteAdvice]} />;
  if (health.state !== 'complete') {
    return (
      <Placeholder heading={snapshot.scanning ? TEXT.scanning : TEXT.unscanned} lines={[TEXT.unscannedAdvice]}>
        {snapshot.scanning && <ScanProgress scan={snapshot.scan} />}
      </Placeholder>
    );
  }
  // The New filter leaves out the requests on older pull requests.
  if (name === 'new' && report.older.length) {
    return (
      <Placeholder heading={nothingNewInWindow(snapshot)} lines={[`${countLine(allAwaiting(report), 'awaiting')}.`]}>
        <LinkButton onClick={() => list.show('awaiting')}>{TEXT.showAwaiting}</LinkButton>
      </Placeholder>
    );
  }
  if (name === 'awaiting' || name === 'new') {
    const lines = [...uncountedLines(report), ...tokenReachLines(snapshot.scan?.finished?.owners)];
    return <Placeholder isAllClear heading={emptyLine(name, snapshot)} lines={lines} />;
  }
  const heading = skippedAccountLines(snapshot).length ? emptyLine('awaiting', snapshot) : RADAR.lists[name].empty;
  return <Placeholder isAllClear heading={heading} />;
}
