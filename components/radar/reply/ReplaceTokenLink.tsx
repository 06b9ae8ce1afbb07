import type { VNode } from 'preact';
import { replaceTokenUrl } from '@/lib/core/page-links';
import { REPLY_BOX as TEXT } from './strings';

export function ReplaceTokenLink({ accountId }: { accountId: string }): VNode {
  return (
    <a href={replaceTokenUrl(accountId)} target="_blank" rel="noreferrer">
      {TEXT.replaceToken}
    </a>
  );
}
