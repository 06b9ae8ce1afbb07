import type { Account } from '@/lib/core/types/account';
import type { Key } from '@/lib/core/types/conversation';
import type { BacklogSettings, NudgeChannel } from '@/lib/features/backlog/types';
import type { AutomaticDebt } from '@/lib/features/debt/types';
import type { DigestSchedule } from '@/lib/features/radar/digest/types';
import type { SecondOpinionConsent } from '@/lib/features/radar/second-opinion/types';
import type { ChannelName } from '@/lib/integrations/channels/types';
import type { LlmSettings } from '@/lib/integrations/llm/types';
import type { Agent, TrackerName } from '@/lib/integrations/trackers/types';

/** An account as a backup names it. */
export interface BackedUpAccount
  extends Pick<Account, 'forge' | 'site' | 'baseUrl' | 'organisation' | 'browserSignIn' | 'behindProxy'> {
  handle: string;
  /** Numbers, from 1, the accounts that are otherwise identical, because one person can have several tokens. */
  position: number;
}

/** The settings that make the extension send without being asked each time. */
export interface SendingSettings {
  digest?: DigestSchedule;
  /** The backlog's channel, and the repositories that nudge automatically. */
  nudges?: { channel: NudgeChannel; repositories: Key[] };
  /** Where the backlog's escalations go. */
  lead?: NonNullable<BacklogSettings['lead']>;
  debtChecks?: AutomaticDebt[];
  secondOpinion?: SecondOpinionConsent[];
}

/** What a restored backup leaves for the user to do. It is stored as the `restored` setting. */
export interface RestoreState {
  /** The accounts that have not been connected again. */
  accounts: BackedUpAccount[];
  /** The host of each agent that has not been connected again. An agent's full URL is a secret. */
  agents: Partial<Record<Agent, string>>;
  /** Stored apart from the settings that jobs read, so that nothing is sent until the user switches it on. */
  sending: SendingSettings;
}

/** What the "Finish restoring" panel lists. */
export interface RemainingSteps extends Omit<RestoreState, 'sending'> {
  sending: { kind: keyof SendingSettings; name: string; detail: string }[];
  // The channels, trackers and LLM (`model`, at most one) that were restored, but still lack their secrets.
  channels: ChannelName[];
  trackers: TrackerName[];
  model: LlmSettings[];
}
