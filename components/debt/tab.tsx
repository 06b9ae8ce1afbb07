import type { FeatureTab } from '@/components/ui/feature-tab';
import { PullToolLayout } from '@/components/ui/PullToolLayout';
import { ToolOffNotice } from '@/components/ui/ToolOffNotice';
import { hashFor, linkIn } from '@/lib/core/page-links';
import type { DebtActions, DebtView } from '@/lib/features/debt/actions';
import { DEBT_TOOL } from '@/lib/features/debt/pull-tool';
import { DEBT } from '@/lib/features/debt/strings/debt';
import { Check } from './Check';
import { Overview } from './Overview';
import './debt.css';

const ICON = { path: 'M5 4.5 1.5 8 5 11.5m6-7L14.5 8 11 11.5M9.2 3l-2.4 10' };

export function debtTab(readView: (link: string) => Promise<DebtView>, actions: DebtActions): FeatureTab {
  const { tab } = DEBT_TOOL;
  const feature: FeatureTab = {
    label: DEBT.tab,
    hash: hashFor(tab),
    icon: ICON,
    about: DEBT.about,
    isOn: ({ debtOn }) => debtOn,
    setOn: actions.setOn,
    describeAutomatic: ({ automaticDebt: { length } }) => (length ? DEBT.describeAutomatic(length) : undefined),
    requires: 'account',
    pullTool: { ...DEBT_TOOL, appliesTo: actions.hasCheckableCode },
    async load(hash, { pulls, settings }) {
      const link = linkIn(hash, tab);
      if (link === null) return undefined;
      const props = { view: await readView(link), settings, actions };
      const notice = <ToolOffNotice feature={feature} settings={settings} />;
      return (
        <PullToolLayout tab={tab} link={link} pulls={pulls} notice={notice} overview={<Overview {...props} />}>
          <Check {...props} />
        </PullToolLayout>
      );
    },
  };
  return feature;
}
