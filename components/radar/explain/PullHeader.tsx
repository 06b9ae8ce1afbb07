import type { ComponentChildren, VNode } from 'preact';
import { PullTitle } from '@/components/ui/PullTitle';
import { PullTools } from '@/components/ui/PullTools';
import type { JudgedPull } from '@/lib/features/radar/types';
import { PULL_HEADER as TEXT } from './strings';

export function PullHeader({ pull, children }: { pull: JudgedPull; children?: ComponentChildren }): VNode {
  const details = (
    <>
      {pull.author && `${TEXT.by(pull.author)} · `}
      <span>{TEXT.read(pull.readAt, Date.now())}</span>
      <PullTools pull={pull} />
    </>
  );
  return (
    <PullTitle pull={pull} details={details}>
      {children}
    </PullTitle>
  );
}
