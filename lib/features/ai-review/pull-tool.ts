import type { PullTool } from '@/lib/core/page-links';

export const REVIEW_TOOL: PullTool = {
  tab: 'review',
  label: 'Review this',
  isShownOnPullPages: ({ reviewOn, reviewButton }) => reviewOn && reviewButton,
};
