import type { VNode } from 'preact';
import { BacklogLinkPanel } from '@/components/backlog/settings/BacklogLinkPanel';
import type { OptionsActions } from '@/components/options/actions';
import type { ChannelsInUse } from '@/components/options/channels/ChannelsPanel';
import { Options } from '@/components/options/Options';
import { startPage } from '@/entrypoints/shared/page';
import { isScanning } from '@/lib/core/locks';
import { logError } from '@/lib/core/log/log';
import { watchStore } from '@/lib/core/messaging/live';
import { changeSettings } from '@/lib/core/settings/store';
import type { Settings } from '@/lib/core/settings/types';
import { serviceFor } from '@/lib/features/backlog/rules/routes';
import { makeRetryDue, readEncoderStatus } from '@/lib/features/radar/encoder/status';
import { requestSecondOpinionRetry } from '@/lib/features/radar/messages';
import { readSecondOpinionState } from '@/lib/features/radar/second-opinion/job-state';
import { exportState } from '@/lib/features/radar/state-file';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import { channelActions } from '@/lib/integrations/channels/actions';
import { checkAccount, checkOrganisations } from '@/lib/integrations/forges/accounts/check';
import { checkAccountFully } from '@/lib/integrations/forges/accounts/full-check';
import { resolvePendingRepositories } from '@/lib/integrations/forges/accounts/pending-repositories';
import { requestPermission, revokeOptionalPermissions } from '@/lib/integrations/forges/accounts/permissions';
import { accountProblem, readWithAccounts } from '@/lib/integrations/forges/accounts/read-with-account';
import { addRepositories } from '@/lib/integrations/forges/accounts/repository-list';
import { signIn } from '@/lib/integrations/forges/accounts/sign-in';
import { confirmUsers, removeAccount, updateAccount } from '@/lib/integrations/forges/accounts/store';
import { announceChangeToTabs } from '@/lib/integrations/forges/pull-tabs';
import { requestScan } from '@/lib/integrations/forges/sync/request-scan';
import { llmActions } from '@/lib/integrations/llm/actions';
import { readSpending } from '@/lib/integrations/llm/spending';
import { eraseEverything, exportBackup, importFile, pruneRestoreSteps, readRestoreSteps, switchOn } from './backup';
import '@/components/ui/theme.css';
import '@/components/ui/forms.css';
import '@/components/options/layout.css';
import '@/components/options/options.css';
import '@/components/options/data/your-data.css';

const featurePanels = ({ backlog }: Settings): VNode | false => backlog.on && <BacklogLinkPanel />;

const channelsInUse = (settings: Settings): ChannelsInUse => ({
  digest: settings.digest?.channel,
  nudges: serviceFor(settings.backlog.channel, settings),
  lead: settings.backlog.lead?.channel,
});

const show = startPage('settings');

const { refresh, write } = watchStore(
  async () => {
    const [scanning, snapshot] = [await isScanning(), await readSnapshot()];
    return {
      isScanning: scanning,
      snapshot,
      spending: await readSpending(),
      encoder: await readEncoderStatus(),
      secondOpinion: await readSecondOpinionState(snapshot.settings),
      restoreSteps: await readRestoreSteps(snapshot),
    };
  },
  (live) => show(<Options live={live} actions={actions} featurePanels={featurePanels} channelsInUse={channelsInUse} />),
);

const actions: OptionsActions = {
  requestPermission: (address) =>
    requestPermission(address).catch((error: unknown) => {
      logError(error);
      return false;
    }),
  signIn: (details, otherSites) =>
    write(signIn(details, otherSites).finally(pruneRestoreSteps)).catch((error: unknown) => ({
      problem: accountProblem(error, details),
    })),
  signOut: (account) => write(removeAccount(account.id)),
  confirmUsers: (host, userIds) => write(confirmUsers(host, userIds)),
  checkAccount,
  checkAccountFully,
  setPaused: (account, paused) => write(updateAccount(account, { paused })),
  setExpiry: (account, typedExpiresAt) => write(updateAccount(account, { typedExpiresAt })),
  checkOrganisations,
  suggestRepositories: (accounts) => readWithAccounts(accounts, (reader) => reader.recentRepositories()),
  addRepositories,
  changeSettings: (change) => write(changeSettings(change)),
  scan: requestScan,
  retryEncoder: () => write(makeRetryDue().then(() => requestScan())),
  resolvePending: () => write(resolvePendingRepositories()),
  importFile: (file) => write(importFile(file)).finally(announceChangeToTabs),
  switchOn: (kind) => write(switchOn(kind)),
  exportState,
  exportBackup,
  async eraseEverything() {
    await write(eraseEverything());
    // Tabs that show a pull request can be told to drop their marks only while the extension may still access their
    // hosts, so this comes before the permissions are revoked.
    await announceChangeToTabs();
    await revokeOptionalPermissions();
  },
  channels: channelActions(write),
  llm: llmActions(write),
  retrySecondOpinion: requestSecondOpinionRetry,
};

await refresh();
