import type { ImportOutcome } from '@/lib/core/backup/types';
import type { SendingSettings } from '@/lib/core/settings/restore-state';
import type { AddRepositoriesResult, Settings } from '@/lib/core/settings/types';
import type { Account, OrganisationAccess, SignIn, SignInOutcome, SiteAddress } from '@/lib/core/types/account';
import type { Instant, Repository, Site } from '@/lib/core/types/conversation';
import type { Problem, Result } from '@/lib/core/types/problem';
import type { Snapshot } from '@/lib/features/radar/types';
import type { ChannelActions } from '@/lib/integrations/channels/actions';
import type { CheckLine } from '@/lib/integrations/forges/accounts/check-types';
import type { LlmActions } from '@/lib/integrations/llm/actions';

/** What the settings page can do. The entrypoint supplies the implementation. */
export interface OptionsActions {
  /** The browser prompts for a permission only if this is called directly from a click. */
  requestPermission(address: SiteAddress): Promise<boolean>;
  signIn(details: SignIn, otherSites: SiteAddress[]): Promise<SignInOutcome>;
  signOut(account: Account): Promise<void>;
  /** Records that these users of a host are all the same person. */
  confirmUsers(host: string, userIds: string[]): Promise<void>;
  /** Null means that the account works. */
  checkAccount(account: Account): Promise<Problem | null>;
  checkAccountFully(account: Account, snapshot: Snapshot): Promise<CheckLine[]>;
  setPaused(account: Account, paused: boolean): Promise<void>;
  setExpiry(account: Account, at: Instant | null): Promise<void>;
  checkOrganisations(accounts: Account[]): Promise<Result<OrganisationAccess[]>>;
  suggestRepositories(accounts: Account[]): Promise<Result<Repository[]>>;
  addRepositories(site: Site, accounts: Account[], list: Repository[], text: string): Promise<AddRepositoriesResult>;
  changeSettings(change: (settings: Settings) => Partial<Settings>): Promise<void>;
  scan(): Promise<void>;
  retryEncoder(): Promise<void>;
  /** Moves imported repositories to the list where an account finds them, and says why others were not found. */
  resolvePending(): Promise<Problem[]>;
  importFile(file: Blob): Promise<ImportOutcome>;
  /** Switches on a feature that sends messages, which restoring a backup leaves off. */
  switchOn(kind: keyof SendingSettings): Promise<void>;
  exportState(): Promise<string>;
  exportBackup(): Promise<string>;
  eraseEverything(): Promise<void>;
  channels: ChannelActions;
  llm: LlmActions;
  retrySecondOpinion(): Promise<void>;
}

/** The props of each part of a site's panel. */
export interface SiteProps {
  site: Site;
  /** The site's accounts that are not paused. */
  accounts: Account[];
  snapshot: Snapshot;
  actions: OptionsActions;
}

/** A cache key for requests made with these accounts. The key changes whenever a token is replaced. */
export function credentialsKey(accounts: Account[]): string {
  return accounts.map(({ connectedAt }) => connectedAt).join();
}
