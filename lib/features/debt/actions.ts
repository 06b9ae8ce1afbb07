import { readJobState } from '@/lib/core/database/job-state';
import type { Write } from '@/lib/core/messaging/live';
import { openSettings } from '@/lib/core/open-settings';
import type { PullTool } from '@/lib/core/page-links';
import { changeSettings } from '@/lib/core/settings/store';
import type { Settings } from '@/lib/core/settings/types';
import type { FetchError, Problem } from '@/lib/core/types/problem';
import { readSpending } from '@/lib/integrations/llm/spending';
import type { Spending } from '@/lib/integrations/llm/types';
import { readDebtRecords } from './store';
import { switchDebt } from './switch';
import type { DebtCheck, DebtRecord, ExplainOutcome, Explanations, PostOutcome } from './types';

export async function readDebtView(link: string): Promise<DebtView> {
  const [records, jobState, spending] = await Promise.all([readDebtRecords(), readJobState('debt'), readSpending()]);
  return { link: link.trim(), records, problems: jobState?.problems ?? [], spending };
}

/** These actions run in the dashboard, where no time limit applies, and their code is loaded on first use. */
export function debtActions(write: Write): DebtActions {
  return {
    check: async (link, options) => (await import('./pull')).checkPull(link, options),
    knownExplanations: async (check) => (await import('./explain')).readCachedExplanations(check),
    explain: async (check) => write((await import('./explain')).explainViolations(check)),
    post: async (check, body) => (await import('./post')).postComment(check, body, { byHand: true }),
    hasCheckableCode: async (pull, options) => (await import('./checkable-code')).hasCheckableCode(pull, options),
    setOn: (isOn) => write(changeSettings((settings) => switchDebt(isOn, settings, Date.now()))),
    changeSettings: (change) => write(changeSettings(change)),
    openSettings,
  };
}

export interface DebtView {
  /** The pull request in the page's address. */
  link: string;
  records: DebtRecord[];
  /** Why the pull requests of a repository with automatic checks could not be listed. */
  problems: Problem[];
  spending: Spending;
}

export type CheckOutcome = ({ state: 'checked' } & DebtCheck) | FetchError;

export interface DebtActions {
  check(link: string, options: { onProgress(filesRead: number): void; signal: AbortSignal }): Promise<CheckOutcome>;
  knownExplanations(check: DebtCheck): Promise<Explanations>;
  explain(check: DebtCheck): Promise<ExplainOutcome | undefined>;
  post(check: DebtCheck, body: string): Promise<PostOutcome>;
  hasCheckableCode: PullTool['appliesTo'];
  setOn(isOn: boolean): Promise<void>;
  changeSettings(change: (settings: Settings) => Partial<Settings>): Promise<void>;
  openSettings(): void;
}
