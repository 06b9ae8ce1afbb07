import type { Instant } from '../model/conversation';
import type { Snapshot } from '../model/records';
import { countLine, emptyLine, idleLines, TITLE } from '../text/report';
import { healthOf, isSetUp } from './health';
import { buildReport } from './report';

export interface Badge {
  text: string;
  tone: 'blocking' | 'awaiting' | 'failing' | 'quiet';
  title: string;
}

/** A blank badge reads as "all clear", so after set-up it takes a complete scan. */
export function badgeOf(snapshot: Snapshot, now: Instant): Badge {
  const health = healthOf(snapshot, now);
  if (!isSetUp(health)) return { text: '', tone: 'quiet', title: `${TITLE}: not set up yet` };

  const { awaiting } = buildReport(snapshot, now);
  const count = awaiting.length ? String(awaiting.length) : '';
  const tone = awaiting.some(({ blocking }) => blocking) ? 'blocking' : 'awaiting';
  if (health.state === 'failing') {
    const known = count ? ` At least ${countLine(awaiting, 'awaiting')}.` : '';
    return {
      text: `${count}!`,
      tone: tone === 'blocking' ? tone : 'failing',
      title: `${TITLE}: the last scan was incomplete.${known}`,
    };
  }
  if (count) return { text: count, tone, title: `${TITLE}: ${countLine(awaiting, 'awaiting')}` };
  return health.state === 'complete'
    ? {
        text: '',
        tone: 'quiet',
        title: `${TITLE}: ${[emptyLine('awaiting', snapshot), ...idleLines(snapshot)].join(' ')}`,
      }
    : { text: '…', tone: 'quiet', title: `${TITLE}: waiting for a scan` };
}
