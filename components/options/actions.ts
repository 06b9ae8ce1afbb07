import type { Account, OrganisationAccess } from '../../lib/model/account';
import type { Repository } from '../../lib/model/conversation';
import type { Outcome } from '../../lib/model/problem';
import type { Settings, TypedList } from '../../lib/model/settings';

/** What the settings page can do. The entrypoint supplies it. */
export interface OptionsActions {
  signIn(token: string, organisation: string | null): Promise<Outcome<Account>>;
  signOut(account: Account): Promise<void>;
  checkOrganisations(account: Account): Promise<Outcome<OrganisationAccess[]>>;
  suggestRepositories(account: Account): Promise<Outcome<Repository[]>>;
  addTyped(account: Account, list: Repository[], text: string): Promise<TypedList>;
  changeSettings(change: (settings: Settings) => Partial<Settings>): Promise<void>;
  scan(): Promise<void>;
}
