import type { PullTool } from '@/lib/core/page-links';

export const DEBT_TOOL: PullTool = {
  tab: 'debt',
  label: 'Check debt',
  isShownOnPullPages: ({ debtOn, debtButton }) => debtOn && debtButton,
};
