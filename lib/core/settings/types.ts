import type { QuietHours } from '@/lib/core/notifications/types';
import type { Account } from '@/lib/core/types/account';
import type { Actor, Forge, Instant, Repository } from '@/lib/core/types/conversation';
import type { Problem } from '@/lib/core/types/problem';
import type { BacklogSettings } from '@/lib/features/backlog/types';
import type { AutomaticDebt } from '@/lib/features/debt/types';
import type { DigestSchedule } from '@/lib/features/radar/digest/types';
import type { DailyCap, SecondOpinionConsent } from '@/lib/features/radar/second-opinion/types';
import type { ChannelSettings } from '@/lib/integrations/channels/types';
import type { LlmSettings } from '@/lib/integrations/llm/types';
import type { Agent, TrackerName, TrackerSettings } from '@/lib/integrations/trackers/types';
import type { RestoreState } from './restore-state';

/** The user's override of whether an account belongs to a person or to automation. */
export interface PersonSetting {
  host: string;
  id: string;
  handle: string;
  treatAs: 'person' | 'automation';
}

/** An imported repository that has no forge id yet, because no account has found it. It is not scanned. */
export interface PendingRepository {
  forge: Forge;
  /** The name as the imported file had it: a URL, or a path on the forge's public host. */
  name: string;
}

export interface Settings {
  /** The sites that are scanned "wherever I am involved" instead of by the repository list. */
  involved: string[];
  /** Null until a list has been saved. A saved list may be empty. */
  repositories: Repository[] | null;
  pendingRepositories: PendingRepository[];
  /** The owners and unreadable pull requests that the user has chosen to skip, so that they do not fail a scan. */
  doneWithout: { site: string; name: string }[];
  /** The maximum age of a pull request in the report. Null means any age. */
  windowDays: 7 | 14 | 30 | null;
  /** Whether requests on pull requests older than the window can reach the badge and alerts. */
  countOlder: boolean;
  /** When scans began to cover each saved repository or whole site, by the forge's clock. Scans write this setting. */
  watchedSince: Record<string, Instant>;
  /** The time between scans. */
  scanMinutes: number;
  people: PersonSetting[];
  /** What people call the user, besides the names that their accounts show. */
  nicknames: string[];
  /** The teams that the user has ticked as theirs. */
  teams: { host: string; team: Actor }[];
  /** Whether desktop notifications are shown. */
  alerts: boolean;
  quietHours: QuietHours | null;
  /** The destination of each channel that is set up. Their secrets are in the secret store. */
  channels: ChannelSettings;
  /** Null while no digest is scheduled. */
  digest: DigestSchedule | null;
  backlog: BacklogSettings;
  /** Whether debt checks are offered. While this is off, `automaticDebt` and `debtButton` are kept but have no effect. */
  debtOn: boolean;
  /** The repositories whose pushes get a debt check automatically. */
  automaticDebt: AutomaticDebt[];
  /** Whether a pull request's page shows the button for a debt check. */
  debtButton: boolean;
  /** Whether AI reviews are offered. While this is off, `reviewButton` is kept but has no effect. */
  reviewOn: boolean;
  /** Whether a pull request's page shows the button for an AI review. */
  reviewButton: boolean;
  trackers: Partial<Record<TrackerName, TrackerSettings>>;
  /** The host of each connected agent. The full URL is in the secret store. */
  agents: Partial<Record<Agent, string>>;
  /** The LLM's settings, or null until one is set up. The API key is in the secret store. */
  model: LlmSettings | null;
  /** The repositories whose doubtful comments are sent to the LLM. */
  secondOpinion: SecondOpinionConsent[];
  secondOpinionCap: DailyCap;
  /** Null unless a restored backup has left something to do. */
  restored: RestoreState | null;
}

/** The result of adding the repository names that the user typed. */
export interface AddRepositoriesResult {
  /** The whole list after the additions, without duplicates. */
  repositories: Repository[];
  /** The names that could not be added, which are given back to the user. */
  rejected: string[];
  problems: Problem[];
}

/** The settings and accounts, which every page's snapshot of the database includes. */
export interface Setup {
  settings: Settings;
  accounts: Account[];
}
