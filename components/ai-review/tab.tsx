import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { FeatureTab } from '@/components/ui/feature-tab';
import { PullToolLayout } from '@/components/ui/PullToolLayout';
import { ToolOffNotice } from '@/components/ui/ToolOffNotice';
import { useFocusRecovery } from '@/components/ui/use-focus-recovery';
import { hashFor, linkIn } from '@/lib/core/page-links';
import type { ReviewActions, ReviewView } from '@/lib/features/ai-review/actions';
import { REVIEW_TOOL } from '@/lib/features/ai-review/pull-tool';
import { REVIEW } from '@/lib/features/ai-review/strings/review';
import { Overview } from './Overview';
import type { ReviewProps } from './props';
import { Result } from './Result';
import { StartScreen } from './StartScreen';
import './review.css';

const ICON = { path: 'M2 3h12v8H8l-3 2.5V11H2Zm3.6 4 1.7 1.6L10.5 5.5' };

export function reviewTab(readView: (link: string) => Promise<ReviewView>, actions: ReviewActions): FeatureTab {
  const { tab } = REVIEW_TOOL;
  const feature: FeatureTab = {
    label: REVIEW.tab,
    hash: hashFor(tab),
    icon: ICON,
    about: REVIEW.about,
    isOn: ({ reviewOn }) => reviewOn,
    setOn: actions.setOn,
    requires: 'account',
    pullTool: REVIEW_TOOL,
    async load(hash, { pulls, settings }) {
      const link = linkIn(hash, tab);
      if (link === null) return undefined;
      const props = { view: await readView(link), settings, actions };
      const notice = <ToolOffNotice feature={feature} settings={settings} />;
      return (
        <PullToolLayout tab={tab} link={link} pulls={pulls} notice={notice} overview={<Overview {...props} />}>
          <PullReview {...props} />
        </PullToolLayout>
      );
    },
  };
  return feature;
}

/** Shows a pull request's latest review, or the start screen if it has none or the user has asked for another. */
function PullReview(props: ReviewProps): VNode {
  const { last } = props.view;
  // The id of the review that the user has asked to replace. A new review has another id, and so is shown again.
  const [replacedId, setReplacedId] = useState<string>();
  // Switching between the start screen and the result removes the button that had the focus.
  const root = useFocusRecovery<HTMLDivElement>((div) => div.focus());
  return (
    <div ref={root} class="review-stack" tabIndex={-1}>
      {last && last.review.id !== replacedId ? (
        <Result key={last.review.id} {...props} last={last} reviewAgain={() => setReplacedId(last.review.id)} />
      ) : (
        <StartScreen {...props} back={() => setReplacedId(undefined)} />
      )}
    </div>
  );
}
