import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { FeatureTab, TabContext } from '@/components/ui/feature-tab';
import { LinkButton } from '@/components/ui/LinkButton';
import { Notice, ProblemList } from '@/components/ui/Notice';
import { SettingsLink } from '@/components/ui/SettingsLink';
import { useFocusRecovery } from '@/components/ui/use-focus-recovery';
import { SHARED } from '@/lib/core/text/strings';
import type { BacklogActions, BacklogView } from '@/lib/features/backlog/actions';
import { PAGE_HASHES } from '@/lib/features/backlog/links';
import { isLeadSetUp } from '@/lib/features/backlog/rules/escalations';
import { filterRows, NO_FILTERS } from '@/lib/features/backlog/rules/filters';
import { backlogHealthOf } from '@/lib/features/backlog/rules/health';
import { isSetUp } from '@/lib/features/backlog/rules/routes';
import type { BacklogItem } from '@/lib/features/backlog/rules/rows';
import { BACKLOG } from '@/lib/features/backlog/strings/backlog';
import { BACKLOG_COUNTS } from '@/lib/features/backlog/strings/counts';
import { Filters } from './Filters';
import { NudgeDialog } from './NudgeDialog';
import { Overview } from './Overview';
import { BacklogOff, EmptyBacklog } from './Placeholders';
import { RowGroups } from './RowGroups';
import { SettingsForm } from './settings/SettingsForm';
import './backlog.css';

interface Props {
  view: BacklogView;
  actions: BacklogActions;
}

export function backlogTab(
  readView: (hash: string, context: TabContext) => Promise<BacklogView | undefined>,
  actions: BacklogActions,
): FeatureTab {
  return {
    label: BACKLOG_COUNTS.name,
    hash: PAGE_HASHES.list,
    icon: 'clock',
    about: BACKLOG.about,
    isOn: ({ backlog }) => backlog.on,
    setOn: (on) => actions.changeSettings(() => ({ on })),
    describeAutomatic: ({ backlog }) => BACKLOG.automatic(backlog),
    requires: 'scope',
    async load(hash, context) {
      const view = await readView(hash, context);
      return view && <Backlog view={view} actions={actions} />;
    },
  };
}

function Backlog({ view, actions }: Props): VNode {
  // Moving between the list and the settings removes the link that had the focus.
  const main = useFocusRecovery<HTMLElement>((page) => page.focus());
  const { on, channel } = view.snapshot.settings.backlog;
  if (!on && view.page === 'list')
    return <BacklogOff channel={channel} turnOn={() => actions.changeSettings(() => ({ on: true }))} />;
  return (
    <main ref={main} class="page" key={view.page} tabIndex={-1}>
      {view.page === 'list' ? (
        <BacklogList view={view} actions={actions} />
      ) : (
        <SettingsForm view={view} actions={actions} />
      )}
    </main>
  );
}

function BacklogList({ view, actions }: Props): VNode {
  const { snapshot, rows, now, busy } = view;
  const { channel, lead } = snapshot.settings.backlog;
  const [filters, setFilters] = useState(NO_FILTERS);
  // The dialog's state is kept here and not in the row, which a refresh may remove.
  const [nudgeTarget, setNudgeTarget] = useState<BacklogItem | null>(null);
  const health = backlogHealthOf(snapshot, now);
  const shown = filterRows(rows, filters);
  const counted = shown.filter(({ exemption }) => !exemption);
  // `sweeps` holds the last sync of each site. With none, this is Infinity.
  const oldestSyncAt = Math.min(...Object.values(snapshot.sweeps).map(({ at }) => at));
  const channelsLink = <SettingsLink section="channels">{SHARED.openSettings}</SettingsLink>;
  const settingsLink = <LinkButton onClick={actions.openSettings}>{SHARED.openSettings}</LinkButton>;

  return (
    <div class="backlog">
      <header>
        <div>
          <h2>{BACKLOG.heading}</h2>
          <p class="muted">
            {BACKLOG.channel(channel)}{' '}
            <span role="status">
              {busy
                ? BACKLOG.updating
                : Number.isFinite(oldestSyncAt) && BACKLOG.updated(oldestSyncAt, now, health.complete)}
            </span>
          </p>
        </div>
        <a class="button" href={PAGE_HASHES.settings}>
          {BACKLOG.settings}
        </a>
      </header>
      <ProblemList problems={health.problems} openSettings={actions.openSettings} />
      {!isSetUp(channel, snapshot.settings) && (
        <Notice title={BACKLOG.notSetUp(channel)}>
          {BACKLOG.notSetUpFix} {channelsLink}
        </Notice>
      )}
      {lead && !isLeadSetUp(snapshot.settings) && (
        <Notice title={BACKLOG.leadNotSetUp(lead.channel)}>
          {BACKLOG.leadNotSetUpFix} {channelsLink}
        </Notice>
      )}
      {[...health.paused.map(BACKLOG.paused), ...health.withoutList.map(BACKLOG.withoutList)].map((line) => (
        <p key={line} class="muted">
          {line} {settingsLink}
        </p>
      ))}
      {rows.length > 0 && (
        <>
          <Overview rows={counted} settings={snapshot.settings.backlog} />
          <Filters rows={rows} filters={filters} change={setFilters} />
        </>
      )}
      {!counted.length && (
        <EmptyBacklog
          view={view}
          health={health}
          clearFilters={shown.length < rows.length ? () => setFilters(NO_FILTERS) : undefined}
          scan={actions.scan}
        />
      )}
      <RowGroups rows={shown} view={view} actions={actions} nudge={setNudgeTarget} />
      {nudgeTarget && (
        <NudgeDialog row={nudgeTarget} snapshot={snapshot} actions={actions} close={() => setNudgeTarget(null)} />
      )}
    </div>
  );
}
