import type { ComponentChildren, VNode } from 'preact';
import type { LinkedTab } from '@/lib/core/page-links';
import { parsePullAddress } from '@/lib/integrations/forges/urls';
import { Notice } from './Notice';
import { type ListedPull, PullList } from './PullList';
import { PULL_PICKER as TEXT } from './strings';
import './pull-tool.css';

interface Props {
  tab: LinkedTab;
  /** The link to the chosen pull request, from the page's URL hash. It is empty until one is chosen. */
  link: string;
  pulls: ListedPull[];
  /** Shown above the rest. */
  notice: VNode;
  /** Shown until a pull request is chosen. */
  overview: VNode;
  children: ComponentChildren;
}

/** A tab that works on one pull request, chosen from a list or by its link. */
export function PullToolLayout({ tab, link, pulls, notice, overview, children }: Props): VNode {
  const address = parsePullAddress(link);
  const current = pulls.find(
    ({ number, url }) => number === address?.number && parsePullAddress(url)?.key === address.key,
  );
  return (
    <>
      <PullList pulls={pulls} current={current} tab={tab} prompt={TEXT.search} />
      <main class="page" key={address?.key}>
        <div class="pull-tool">
          {notice}
          {link && !address && <Notice title={TEXT.notALink}>{TEXT.notALinkFix}</Notice>}
          {address ? children : overview}
        </div>
      </main>
    </>
  );
}
