import { render } from 'preact';
import type { OptionsActions } from '../../components/options/actions';
import { Options } from '../../components/options/Options';
import { askPermission } from '../../lib/accounts/permissions';
import { addTyped } from '../../lib/accounts/repository-list';
import { askAll, signIn } from '../../lib/accounts/sign-in';
import { watchStore } from '../../lib/messages/live';
import { requestScan } from '../../lib/messages/send';
import { removeAccount, updateAccount } from '../../lib/store/accounts';
import { isScanning } from '../../lib/store/locks';
import { changeSettings } from '../../lib/store/settings';
import { readSnapshot } from '../../lib/store/snapshot';
import { channelActions } from './channels';
import '../../components/shared/theme.css';
import '../../components/options/options.css';

const { live, write } = await watchStore(async () => ({
  scanning: await isScanning(),
  snapshot: await readSnapshot(),
}));

const actions: OptionsActions = {
  askPermission,
  signIn: (details, otherSites) => write(signIn(details, otherSites)),
  signOut: (account) => write(removeAccount(account.id)),
  setPaused: (account, paused) => write(updateAccount(account, { paused })),
  checkOrganisations: (accounts) => askAll(accounts, (reader) => reader.organisations()),
  suggestRepositories: (accounts) => askAll(accounts, (reader) => reader.recentRepositories()),
  addTyped,
  changeSettings: (change) => write(changeSettings(change)),
  scan: requestScan,
  channels: channelActions(write),
};

live.subscribe((state) => render(<Options live={state} actions={actions} />, document.body));
