import type { VNode } from 'preact';
import { RADAR } from '@/components/radar/strings';
import { Icon } from '@/components/ui/Icon';
import type { RequestedReview } from '@/lib/features/radar/engine/types';
import type { JudgedPull } from '@/lib/features/radar/types';

const TEXT = RADAR.review;
const CHECK_ICONS = { passing: 'check', failing: 'cross', running: 'clock' } as const;

/** What helps to choose the next review: whether the merge needs it, its size and its checks. */
export function ReviewFacts({ pull, review }: { pull: JudgedPull; review: RequestedReview }): VNode {
  const { files, additions, deletions, checks } = pull.stats ?? {};
  return (
    <span class="review-facts">
      {review.required && <span class="tag blocking">{TEXT.required}</span>}
      {review.askedAgain && <span class="tag awaiting">{TEXT.askedAgain}</span>}
      {pull.draft && <span class="tag">{TEXT.draft}</span>}
      {review.team && (
        <span class="tag" title={review.team}>
          {TEXT.team}
        </span>
      )}
      {additions !== undefined && (
        <span>
          <span class="added">+{additions}</span> <span class="removed">−{deletions ?? 0}</span>
        </span>
      )}
      {files !== undefined && <span>{TEXT.files(files)}</span>}
      {checks && (
        <span class={`checks ${checks}`}>
          <Icon shape={CHECK_ICONS[checks]} /> {TEXT.checks[checks]}
        </span>
      )}
    </span>
  );
}
