import { plural } from '@/lib/core/text/grammar';
import { formatDay } from '@/lib/core/text/times';
import type { Forge, Instant } from '@/lib/core/types/conversation';
import { FORGE_SETUP, FORGES } from '@/lib/integrations/forges/descriptions';
import { describeProblem } from '@/lib/integrations/forges/problem-strings';
import type { CheckLine, CheckResult, CheckState, CheckStep } from './check-types';

const STEPS: Record<CheckStep, string> = {
  host: 'Connection',
  identity: 'Sign-in',
  expiry: 'Expiry',
  teams: 'Teams',
  listing: 'Pull requests',
  conversation: 'Conversation',
  rules: 'Merge rules',
  code: 'Code',
  clock: 'Clock',
};

const STATES: Record<CheckState, string> = {
  passed: 'Passed',
  warning: 'Warning',
  failed: 'Failed',
  skipped: 'Not checked',
};

export const ACCOUNT_CHECK = {
  start: 'Check this account',
  running: 'Checking, with requests that only read…',
  close: 'Close',
  steps: STEPS,
  states: STATES,
  summary(lines: CheckLine[]): string {
    const count = (state: CheckState): number => lines.filter((line) => line.state === state).length;
    if (count('failed')) return `${plural(count('failed'), 'check')} failed.`;
    return count('warning') ? `This account works, with ${plural(count('warning'), 'warning')}.` : 'No problems found.';
  },
};

/** Says what a step of the check found, and the fix if one is needed. */
export function describeCheck(line: CheckLine, forge: Forge, now: Instant): string {
  const { result, problem, name, count = 0, at = now } = line;
  const { noTeams, rulesAccessFix } = FORGE_SETUP[forge];
  const description = problem && describeProblem(problem, now);
  const codeIsOptionalNote =
    line.step === 'code' ? ' Scans do not need it. A thread’s code, the debt check and the review do.' : '';
  const texts: Record<CheckResult, string> = {
    problem: `${description?.cause} ${description?.fix}${codeIsOptionalNote}`,
    'earlier-step-failed': 'Not tried.',
    reached: 'The host answers.',
    identified: `Signed in as ${name}.`,
    'no-token': 'This account uses the browser’s sign-in, and has no token.',
    'no-expiry': 'The token does not expire.',
    'expiry-unknown': 'The provider does not give the date. Enter it above to be warned a week before.',
    expires: `The token expires on ${formatDay(at, now)}.`,
    'expires-soon': `The token expires on ${formatDay(at, now)}. Create a new one and replace it.`,
    'teams-found': `You are in ${plural(count, 'team')}.`,
    'no-teams': noTeams ?? 'The token shows none.',
    'teams-unknown': `The provider does not list yours.${FORGES[forge].hasProjects ? ' You can tick a reviewer group here once a scan has found it.' : ''}`,
    listed: `Listing found ${plural(count, 'open pull request')}.`,
    searched: `Searching found ${plural(count, 'open pull request')}.`,
    'no-pull-request': 'There is no open pull request to try. Save a repository that has one, and check again.',
    'conversation-read': `Read ${name}.`,
    'rules-read': `Read those of ${name}.`,
    'rules-unread': `Those of ${name} could not be read, so a request there may not be marked as blocking. ${rulesAccessFix}`,
    'no-rules': 'No rule about reviews came up on the pull requests that were tried.',
    'code-read': `Read a file of ${name}.`,
    'code-unread': `A file of ${name} could not be read. Check again, and if it still fails, give the token read access to code there.${codeIsOptionalNote}`,
    'no-files': `${name} changes no file.`,
    'clock-right': 'This computer’s clock agrees with the server’s.',
    'clock-wrong': `This computer’s clock is ${plural(Math.abs(count), 'minute')} ${count > 0 ? 'behind' : 'ahead of'} the server’s. Scans allow for that, but digests and snoozes do not. Set it automatically.`,
    'clock-unknown': 'The server’s responses had no date.',
  };
  return texts[result];
}
