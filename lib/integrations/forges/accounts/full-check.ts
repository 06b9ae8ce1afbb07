// "Check this account": tries each thing that the radar needs, with requests that only read.

import type { Setup } from '@/lib/core/settings/types';
import type { Account } from '@/lib/core/types/account';
import type { PullRef, PullRequest, Repository } from '@/lib/core/types/conversation';
import type { Cause, Problem } from '@/lib/core/types/problem';
import { DAY, MINUTE } from '@/lib/core/utils/time';
import { activeAccounts, FORGES } from '@/lib/integrations/forges/descriptions';
import { pullSubject, toProblem } from '@/lib/integrations/forges/failure';
import { openReader } from '@/lib/integrations/forges/readers';
import type { Identity, Reader } from '@/lib/integrations/forges/types';
import { findBlockingProblem } from './check';
import type { CheckLine, CheckStep } from './check-types';
import { expiringTokens, expiryOf } from './expiry';
import { canChangeUser } from './identities';
import { accountProblem } from './read-with-account';
import { readCredential } from './store';

/** The settings and accounts, and the pull requests that are known to be open. */
interface CheckContext extends Setup {
  pulls: PullRef[];
}

const STEPS: CheckStep[] = ['host', 'identity', 'expiry', 'teams', 'listing', 'conversation', 'rules', 'code', 'clock'];

/** These causes show that the forge itself answered, so the connection step has passed. */
const CAUSES_FROM_FORGE: Cause[] = ['token-rejected', 'token-expired', 'signed-out', 'forbidden', 'sso-required'];

const MAX_REPOSITORIES_TO_TRY = 5;
/** A reader asks for merge rules only where they matter, so a single pull request may not show any. */
const MAX_PULLS_TO_READ = 3;
const CLOCK_TOLERANCE_MINUTES = 2;
/** Recent pull requests are listed first, which is cheaper. Older ones are listed only if there are none. */
const RECENT_WINDOW_MS = 7 * DAY;

const failedLine = (step: CheckStep, problem: Problem): CheckLine => ({
  step,
  state: 'failed',
  result: 'problem',
  problem,
});
const subjectOf = ({ repository, number }: PullRef) => pullSubject(repository.name, number);

/** Gives a line for every step, and never rejects. */
export async function checkAccountFully(account: Account, context: CheckContext): Promise<CheckLine[]> {
  const lines: CheckLine[] = [];
  const untried = (): CheckStep[] => STEPS.filter((step) => !lines.some((line) => line.step === step));
  try {
    for await (const line of runSteps(account, context)) lines.push(line);
  } catch (error) {
    const problem = accountProblem(error, account);
    if (!lines.length && CAUSES_FROM_FORGE.includes(problem.cause))
      lines.push({ step: 'host', state: 'passed', result: 'reached' });
    lines.push(failedLine(untried()[0] ?? 'code', problem));
  }
  const result = lines.some(({ state }) => state === 'failed') ? 'earlier-step-failed' : 'no-pull-request';
  return STEPS.map((step) => lines.find((line) => line.step === step) ?? { step, state: 'skipped', result });
}

async function* runSteps(account: Account, context: CheckContext): AsyncIterable<CheckLine> {
  const hostProblem = await findBlockingProblem(account);
  if (hostProblem) return yield failedLine('host', hostProblem);
  const reader = openReader(await readCredential(account));
  const identity = await reader.identify();
  yield { step: 'host', state: 'passed', result: 'reached' };
  yield checkClock(reader.clockOffset());
  if (canChangeUser(account) && identity.user.id !== account.user.id) {
    const subject = { kind: 'account', name: account.site } as const;
    return yield failedLine('identity', {
      cause: 'other-user',
      site: account.site,
      subject,
      detail: account.user.handle,
    });
  }
  yield { step: 'identity', state: 'passed', result: 'identified', name: identity.user.handle };
  yield checkExpiry({ ...account, expiresAt: identity.expiresAt });
  yield checkTeams(account, identity);

  const { line, pulls } = await checkListing(reader, account, context);
  yield line;
  const read: PullRequest[] = [];
  const problems: Problem[] = [];
  for await (const batch of reader.read(
    pulls.toSorted((a, b) => b.createdAt - a.createdAt).slice(0, MAX_PULLS_TO_READ),
  )) {
    read.push(...batch.flatMap(({ reading: result }) => result.value ?? []));
    problems.push(...batch.flatMap(({ reading: result }) => result.problem ?? []));
  }
  const [pull] = read;
  if (problems[0]) yield failedLine('conversation', problems[0]);
  else if (pull)
    yield { step: 'conversation', state: 'passed', result: 'conversation-read', name: subjectOf(pull).name };
  if (!pull) return;
  yield checkRules(read);
  yield await checkCode(reader, pull);
}

function checkClock(offset: number | undefined): CheckLine {
  if (offset === undefined) return { step: 'clock', state: 'skipped', result: 'clock-unknown' };
  const count = Math.round(offset / MINUTE);
  return Math.abs(count) > CLOCK_TOLERANCE_MINUTES
    ? { step: 'clock', state: 'warning', result: 'clock-wrong', count }
    : { step: 'clock', state: 'passed', result: 'clock-right' };
}

function checkExpiry(account: Account): CheckLine {
  const [step, at] = ['expiry', expiryOf(account)] as const;
  if (account.browserSignIn) return { step, state: 'skipped', result: 'no-token' };
  if (at === null && FORGES[account.forge].reportsTokenExpiry) return { step, state: 'passed', result: 'no-expiry' };
  if (expiringTokens([account], Date.now()).length && at) return { step, state: 'warning', result: 'expires-soon', at };
  // The token has just worked, so a date in the past is wrong.
  if (at === null || at < Date.now()) return { step, state: 'skipped', result: 'expiry-unknown' };
  return { step, state: 'passed', result: 'expires', at };
}

function checkTeams({ forge }: Account, { teams }: Identity): CheckLine {
  if (teams.length) return { step: 'teams', state: 'passed', result: 'teams-found', count: teams.length };
  return { step: 'teams', state: 'skipped', result: FORGES[forge].listsTeams ? 'no-teams' : 'teams-unknown' };
}

/** The repositories of the token's own organisation come first, then those known to have a pull request. */
function repositoriesToTry({ site, organisation }: Account, { settings, pulls }: CheckContext): Repository[] {
  const rank = ({ id, name }: Repository): number =>
    2 * Number(name.toLowerCase().startsWith(`${organisation?.toLowerCase()}/`)) +
    Number(pulls.some(({ repository }) => repository.id === id));
  const saved = (settings.repositories ?? []).filter((repository) => repository.site === site);
  return saved.sort((a, b) => rank(b) - rank(a)).slice(0, MAX_REPOSITORIES_TO_TRY);
}

async function checkListing(
  reader: Reader,
  account: Account,
  context: CheckContext,
): Promise<{ line: CheckLine; pulls: PullRef[] }> {
  const repositories = repositoriesToTry(account, context);
  const involved = !repositories.length || context.settings.involved.includes(account.site);
  const list = (since: number | null) => reader.listOpen({ repositories, involved, since, older: false });
  const recent = await list(Date.now() - RECENT_WINDOW_MS);
  const listing = recent.pulls.length || recent.problems.length ? recent : await list(null);

  const { pulls, problems } = listing;
  const hasListedAny = pulls.length > 0 || listing.repositories.length > 0;
  // If this token lists something, what it cannot see is not reported where the site's other accounts may see it.
  const hasOtherAccounts = activeAccounts(account.site, context).some(({ id }) => id !== account.id);
  const problem = problems.find(
    ({ cause }) => !(hasOtherAccounts && hasListedAny && ['not-found', 'forbidden'].includes(cause)),
  );
  const line: CheckLine = problem
    ? { ...failedLine('listing', problem), state: hasListedAny ? 'warning' : 'failed' }
    : { step: 'listing', state: 'passed', result: repositories.length ? 'listed' : 'searched', count: pulls.length };
  return { line, pulls };
}

/** A pull request's `gate` holds what was read of its merge rules. */
function checkRules(pulls: PullRequest[]): CheckLine {
  const unread = pulls.find(({ gate }) => gate.rulesUnread);
  if (unread) return { step: 'rules', state: 'warning', result: 'rules-unread', name: subjectOf(unread).name };
  const withRules = pulls.find(({ gate }) => gate.approvalsRequired > 0 || gate.requiredReviewers.length > 0);
  return withRules
    ? { step: 'rules', state: 'passed', result: 'rules-read', name: subjectOf(withRules).name }
    : { step: 'rules', state: 'skipped', result: 'no-rules' };
}

/** No scan needs code, so a failure is a warning. */
async function checkCode(reader: Reader, pull: PullRequest): Promise<CheckLine> {
  const [step, subject] = ['code', subjectOf(pull)] as const;
  try {
    const change = await reader.openChange(pull);
    const [file] = change.files;
    const path = file?.after ?? file?.before;
    if (!path) return { step, state: 'skipped', result: 'no-files', name: subject.name };
    const [text] = await change.read(file?.after ? 'head' : 'base', [path]);
    return text && ('text' in text || text.missing === 'too-large')
      ? { step, state: 'passed', result: 'code-read', name: subject.name }
      : { step, state: 'warning', result: 'code-unread', name: subject.name };
  } catch (error) {
    return { ...failedLine(step, toProblem(error, pull.repository.site, subject)), state: 'warning' };
  }
}
