import type { VNode } from 'preact';
import { LinkButton } from '@/components/ui/LinkButton';
import { Notice } from '@/components/ui/Notice';
import { ENCODER } from '@/lib/features/radar/encoder/strings';
import type { EncoderStatus } from '@/lib/features/radar/encoder/types';

/** Says why the n-gram model serves alone, and how to fix that. It shows nothing while the encoder works. */
export function EncoderNotice({ status, retry }: { status: EncoderStatus; retry(): void }): VNode | null {
  if (status.state === 'working') return null;
  const { cause, fix } = status.state === 'failed' ? ENCODER.failures[status.cause] : ENCODER.notBuilt;
  return (
    <Notice title={cause} role="note">
      {fix} {ENCODER.fallback}
      {status.state === 'failed' && (
        <p class="actions">
          <span>{ENCODER.nextTry(status.retryAt, Date.now())}</span>
          <LinkButton onClick={retry}>{ENCODER.retry}</LinkButton>
        </p>
      )}
    </Notice>
  );
}
