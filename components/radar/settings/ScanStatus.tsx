import type { VNode } from 'preact';
import { progressText, ScanProgress } from '@/components/radar/ScanProgress';
import { Icon } from '@/components/ui/Icon';
import { LinkButton } from '@/components/ui/LinkButton';
import { ProblemList } from '@/components/ui/Notice';
import type { SiteAddress } from '@/lib/core/types/account';
import type { Cause, Problem } from '@/lib/core/types/problem';
import { healthOf, isCatchingUp } from '@/lib/features/radar/report/health';
import { allAwaiting, buildReport } from '@/lib/features/radar/report/report';
import { countLine, emptyLine } from '@/lib/features/radar/report/strings';
import { setSkipped } from '@/lib/integrations/forges/accounts/access';
import type { SettingsProps } from './props';
import { ReportPreview } from './ReportPreview';
import { RADAR_SETTINGS } from './strings';

const TEXT = RADAR_SETTINGS.status;
/** The causes that another scan will not fix. */
const PERMANENT_CAUSES: Cause[] = ['not-found', 'too-many-comments'];

interface Props {
  snapshot: SettingsProps['snapshot'];
  isScanning: boolean;
  /** The first scan's status also lists some of what it found, and says how to see the badge. */
  isFirst?: boolean;
  actions: Pick<SettingsProps, 'changeSettings'> & {
    scan(): Promise<void>;
    requestPermission(address: SiteAddress): Promise<boolean>;
  };
}

/** How the scan is going, or what it found, with the way to the inbox. */
export function ScanStatus({ snapshot, isScanning, isFirst, actions }: Props): VNode {
  const { changeSettings, scan, requestPermission } = actions;
  const health = healthOf(snapshot, Date.now());
  const awaiting = allAwaiting(buildReport(snapshot, Date.now()));
  // A scan sends nothing until the provider's pause has ended.
  const isRateLimited =
    health.state === 'failing' &&
    health.problems.every(({ cause, at = 0 }) => cause === 'rate-limited' && at > Date.now());

  function actionFor({ cause, site, subject }: Problem): VNode | false {
    const account = snapshot.accounts.find((each) => each.site === site);
    if (cause === 'permission-missing' && account) {
      return <LinkButton onClick={() => requestPermission(account)}>{TEXT.allow}</LinkButton>;
    }
    const isUnreadable = subject.kind === 'pull-request' && PERMANENT_CAUSES.includes(cause);
    return (
      isUnreadable && (
        <LinkButton onClick={() => changeSettings(setSkipped(site, subject.name, true))}>{TEXT.remove}</LinkButton>
      )
    );
  }

  return (
    <section class="panel scan-status" aria-label={TEXT.label}>
      {isScanning ? (
        <>
          <p role="status">{progressText(snapshot.scan)}</p>
          <ScanProgress scan={snapshot.scan} />
        </>
      ) : health.state === 'complete' ? (
        <div class="row">
          <div class="grow">
            <p class="success" role="status">
              <Icon shape="check" />{' '}
              {awaiting.length ? `${countLine(awaiting, 'awaiting')}.` : emptyLine('awaiting', snapshot)}
            </p>
            {isFirst && <p class="hint">{TEXT.pin}</p>}
          </div>
          <a class="button primary" href="/dashboard.html" target="_blank" rel="noreferrer">
            {TEXT.openInbox}
          </a>
        </div>
      ) : (
        <p role="status">
          {isCatchingUp(health) ? TEXT.catchingUp : health.state === 'failing' ? TEXT.incomplete : TEXT.waiting}{' '}
          {!isRateLimited && health.state !== 'reading' && <LinkButton onClick={scan}>{TEXT.scanNow}</LinkButton>}
        </p>
      )}
      {!isScanning && health.state === 'failing' && <ProblemList problems={health.problems} actionFor={actionFor} />}
      {isFirst && awaiting.length > 0 && <ReportPreview entries={awaiting} />}
      {isFirst && (isScanning || health.state !== 'complete') && (
        <p>
          <a href="/dashboard.html" target="_blank" rel="noreferrer">
            {TEXT.seeSoFar}
          </a>
        </p>
      )}
    </section>
  );
}
