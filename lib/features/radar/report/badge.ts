import type { Instant } from '@/lib/core/types/conversation';
import { isSendingReply } from '@/lib/features/radar/replies/status';
import type { Snapshot } from '@/lib/features/radar/types';
import { healthOf, isCatchingUp, isSetUp } from './health';
import { allAwaiting, buildReport } from './report';
import { BADGE, countLine, emptyLine, skippedAccountLines, uncountedLines } from './strings';

export interface Badge {
  text: string;
  tone: 'blocking' | 'awaiting' | 'failing' | 'neutral';
  title: string;
}

function badge(text: string, tone: Badge['tone'], status: string): Badge {
  return { text, tone, title: BADGE.title(status) };
}

/** A blank badge reads as "all clear", so after set-up it is blank only after a complete scan. */
export function badgeOf(snapshot: Snapshot, now: Instant): Badge {
  const health = healthOf(snapshot, now);
  if (!isSetUp(health)) return badge('', 'neutral', BADGE.notSetUp);

  const report = buildReport(snapshot, now);
  const awaiting = allAwaiting(report);
  const count = awaiting.length ? String(awaiting.length) : '';
  const isBlocking = awaiting.some(({ blocking }) => blocking);
  if (isCatchingUp(health))
    return badge(`${count}…`, isBlocking ? 'blocking' : count ? 'awaiting' : 'neutral', BADGE.reading(awaiting));
  if (health.state === 'failing')
    return badge(`${count}!`, isBlocking ? 'blocking' : 'failing', BADGE.incomplete(awaiting));
  if (count) return badge(count, isBlocking ? 'blocking' : 'awaiting', countLine(awaiting, 'awaiting'));
  if (isSendingReply(snapshot)) return badge('…', 'neutral', BADGE.sending);
  if (health.state !== 'complete')
    return badge('…', 'neutral', snapshot.scanning ? BADGE.reading([]) : BADGE.unscanned);
  return badge(
    '',
    'neutral',
    [emptyLine('awaiting', snapshot), ...skippedAccountLines(snapshot), ...uncountedLines(report)].join(' '),
  );
}

/** The badge for a store that cannot be read. */
export function failureBadge({ message }: Error): Badge {
  return badge('!', 'failing', message);
}
