import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { LinkButton } from '@/components/ui/LinkButton';
import { MessagePreview } from '@/components/ui/MessagePreview';
import { Notice, ProblemList } from '@/components/ui/Notice';
import { useFocusRecovery } from '@/components/ui/use-focus-recovery';
import { SECTION_HASHES } from '@/lib/core/page-links';
import type { Instant } from '@/lib/core/types/conversation';
import type { DigestActions, DigestState } from '@/lib/features/radar/digest/actions';
import { activeSchedule, isReportedOnView, quotesComments } from '@/lib/features/radar/digest/schedule';
import { DIGEST } from '@/lib/features/radar/digest/strings';
import { type Health, hasProvisionalVerdicts, healthOf, isSetUp } from '@/lib/features/radar/report/health';
import type { Snapshot } from '@/lib/features/radar/types';
import { FORMATS, type Format, type Message } from '@/lib/integrations/channels/types';
import { LastSend } from './LastSend';
import { NothingNew } from './NothingNew';
import './digest.css';

/** The dashboard's Digest tab. */
export function Digest({ state, actions }: { state: DigestState; actions: DigestActions }): VNode {
  const { snapshot, entries, message, awaiting, channel, dueAt, pausedUntil, last: lastSend } = state;
  const now = Date.now();
  const health = healthOf(snapshot, now);
  const [isBusy, setBusy] = useState(false);
  const [isClipboardRefused, setClipboardRefused] = useState(false);
  // The copied message is kept for copying again, since copying empties the report and a clipboard is easily overwritten.
  const [lastCopied, setLastCopied] = useState<Message>();
  const copiedMessage = lastSend?.channel === 'clipboard' ? lastCopied : undefined;

  const isReading = hasProvisionalVerdicts(snapshot);
  const isScanned = !isReading && (health.state === 'complete' || health.state === 'failing');
  // A send whose result is unknown blocks further digests until the user has said whether it arrived.
  const isBlocked = !isScanned || lastSend?.state === 'unknown' || lastSend?.state === 'sending';
  const isDisabled = isBusy || isBlocked || !entries.length;
  // The buttons use `aria-disabled`, because `disabled` would drop the focus as one is pressed.
  const renderButton = (label: string, action: () => Promise<void>, primary = false): VNode => (
    <button
      type="button"
      class={primary ? 'button primary' : 'button'}
      aria-disabled={isDisabled}
      onClick={() => {
        if (isDisabled) return;
        setBusy(true);
        return action().finally(() => setBusy(false));
      }}
    >
      {label}
    </button>
  );
  async function trackCopy(copying: Promise<boolean>): Promise<boolean> {
    const wasCopied = await copying;
    setClipboardRefused(!wasCopied);
    return wasCopied;
  }
  const copy = async (format: Format): Promise<void> => {
    if (await trackCopy(actions.copy(state, format))) setLastCopied(message);
  };
  const copyForStandUp = (): Promise<boolean> => trackCopy(actions.copyForStandUp(state));
  const tab = useFocusRecovery<HTMLDivElement>((root) => root.querySelector<HTMLElement>('[role="status"]')?.focus());

  return (
    <div ref={tab} class="digest">
      <div>
        <h2>{DIGEST.heading}</h2>
        <p class="muted">{DIGEST.intro(isReportedOnView(snapshot.settings))}</p>
        <p class="muted">
          {scheduleLine(snapshot.settings, dueAt, now)}{' '}
          {!quotesComments(snapshot.settings) && `${DIGEST.withoutWords} `}
          <a href={`/options.html${SECTION_HASHES.channels}`}>{DIGEST.settings}</a>
        </p>
      </div>
      <div class="digest-actions">
        {channel && !pausedUntil && renderButton(DIGEST.sendNow(channel), actions.send, true)}
        {FORMATS.map((format) => renderButton(DIGEST.copy[format], () => copy(format)))}
        {renderButton(DIGEST.mail, () => actions.mail(state))}
      </div>
      {channel && pausedUntil && <p class="muted">{DIGEST.paused(channel, pausedUntil)}</p>}
      {isClipboardRefused && <Notice title={DIGEST.copyRefused}>{DIGEST.copyRefusedFix}</Notice>}
      <div role="status" tabIndex={-1}>
        {lastSend && (
          <LastSend send={lastSend} settle={(arrived) => actions.settle(lastSend, arrived)}>
            {copiedMessage &&
              FORMATS.map((format) => (
                <LinkButton key={format} onClick={() => trackCopy(actions.copyAgain(copiedMessage, format))}>
                  {DIGEST.copyAgain[format]}
                </LinkButton>
              ))}
          </LastSend>
        )}
      </div>
      {isReading && <p class="muted">{DIGEST.reading}</p>}
      {health.state !== 'complete' && health.state !== 'reading' && (
        <IncompleteScanNotice health={health} actions={actions} />
      )}
      {entries.length > 0 ? (
        <MessagePreview label={DIGEST.preview} message={message} />
      ) : (
        health.state === 'complete' && (
          <NothingNew snapshot={snapshot} awaiting={awaiting} copyForStandUp={copyForStandUp} />
        )
      )}
    </div>
  );
}

function scheduleLine(settings: Snapshot['settings'], dueAt: Instant | undefined, now: Instant): string {
  const { digest } = settings;
  if (digest && !activeSchedule(settings)) return DIGEST.noChannel(digest.channel);
  return digest && dueAt ? DIGEST.next(dueAt, now, digest.channel) : DIGEST.unscheduled;
}

function IncompleteScanNotice({ health, actions }: { health: Health; actions: DigestActions }): VNode {
  const [isScanning, setScanning] = useState(false);
  const scan = (): Promise<unknown> => {
    setScanning(true);
    return actions.scan().finally(() => setScanning(false));
  };
  if (!isSetUp(health)) return <Notice title={DIGEST.unscanned}>{DIGEST.setUp}</Notice>;
  return (
    <div class="problems">
      <Notice title={health.state === 'failing' ? DIGEST.incomplete : DIGEST.unscanned}>
        {health.state === 'failing' && DIGEST.incompleteAdvice}{' '}
        <LinkButton onClick={scan}>{isScanning ? DIGEST.scanning : DIGEST.scan}</LinkButton>
      </Notice>
      {health.state === 'failing' && <ProblemList problems={health.problems} openSettings={actions.openSettings} />}
    </div>
  );
}
