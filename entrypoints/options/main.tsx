import { render } from 'preact';
import type { OptionsActions } from '../../components/options/actions';
import { Options } from '../../components/options/Options';
import { addTyped } from '../../lib/accounts/repository-list';
import { askAs, signIn } from '../../lib/accounts/sign-in';
import { watchStore } from '../../lib/messages/live';
import { requestScan } from '../../lib/messages/send';
import { removeAccount } from '../../lib/store/accounts';
import { isScanning } from '../../lib/store/locks';
import { changeSettings } from '../../lib/store/settings';
import { readSnapshot } from '../../lib/store/snapshot';
import '../../components/shared/theme.css';
import '../../components/options/options.css';

const { live, write } = await watchStore(async () => ({
  scanning: await isScanning(),
  snapshot: await readSnapshot(),
}));

const actions: OptionsActions = {
  signIn: (token, organisation) => write(signIn(token, organisation)),
  signOut: (account) => write(removeAccount(account.id)),
  checkOrganisations: (account) => askAs(account, (reader) => reader.organisations()),
  suggestRepositories: (account) => askAs(account, (reader) => reader.recentRepositories()),
  addTyped,
  changeSettings: (change) => write(changeSettings(change)),
  scan: requestScan,
};

live.subscribe((state) => render(<Options live={state} actions={actions} />, document.body));
