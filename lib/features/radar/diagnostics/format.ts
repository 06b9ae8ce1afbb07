// Formats the text of a bug report. It is for maintainers, so it uses the source code's names for things. Every value
// is picked explicitly: a name, a title or a forge's error text must never be included.
import { toLoggedProblem } from '@/lib/core/log/problems';
import { publicHost } from '@/lib/core/log/request-names';
import type { LogEntry, LogEvent } from '@/lib/core/log/types';
import { plural } from '@/lib/core/text/grammar';
import type { Account } from '@/lib/core/types/account';
import type { Instant } from '@/lib/core/types/conversation';
import type { Problem } from '@/lib/core/types/problem';
import { ENCODER } from '@/lib/features/radar/encoder/strings';
import type { EncoderStatus } from '@/lib/features/radar/encoder/types';
import { consentFor } from '@/lib/features/radar/second-opinion/consent';
import type { SecondOpinionJobState } from '@/lib/features/radar/second-opinion/types';
import type { Snapshot } from '@/lib/features/radar/types';
import type { CheckLine } from '@/lib/integrations/forges/accounts/check-types';
import { isLocal } from '@/lib/integrations/llm/address';
import type { Diagnostics } from './types';

const formatTime = (at: Instant | null | undefined): string => (at ? new Date(at).toISOString() : 'never');
/** Joins the parts that are not empty, false or undefined. */
const joinPresent = (parts: unknown[], separator = ' '): string => parts.filter(Boolean).join(separator);
const formatProblem = (problem: Problem): string => formatEvent(toLoggedProblem(problem));

function formatEvent(event: LogEvent): string {
  switch (event.kind) {
    case 'request': {
      const headers = Object.entries(event.rateHeaders).map(([name, value]) => `${name}=${value}`);
      const status = event.status === 0 ? 'redirect' : (event.status ?? 'no answer');
      return joinPresent([
        event.service,
        event.name,
        '->',
        status,
        event.cutOff && 'cut off',
        `${event.ms} ms`,
        ...headers,
      ]);
    }
    case 'error':
      return [joinPresent([event.name, event.phrase], ': '), ...event.stack].join('\n    at ');
    case 'problem':
      return joinPresent([event.cause, `(${joinPresent([event.subject, event.note, event.field], ', ')})`]);
    case 'markup':
      return `Markup not recognised: ${event.forge}, ${event.page} page`;
  }
}

function formatEntry({ at, source, count, event }: LogEntry): string {
  return joinPresent([formatTime(at), source, count > 1 && `(${count} times)`, formatEvent(event)]);
}

function formatCheck({ step, state, result, problem, count, at }: CheckLine): string {
  const outcome = problem ? formatProblem(problem) : result;
  return `  ${step.padEnd(13)}${state.padEnd(8)}${joinPresent([outcome, count?.toString(), at && formatTime(at).slice(0, 10)])}`;
}

function accountLines(account: Account, number: number, { settings }: Snapshot, check?: CheckLine[]): string[] {
  const facts = [
    account.forge,
    publicHost(account.host) ?? 'own host',
    account.browserSignIn ? 'browser sign-in' : 'token',
    account.behindProxy && 'behind a sign-in proxy',
    account.organisation && 'for one organisation',
    `saved repositories: ${settings.repositories?.filter(({ site }) => site === account.site).length ?? 0}`,
    settings.involved.includes(account.site) && 'wherever involved',
    account.backOff && `last asked to wait until ${formatTime(account.backOff.until)}`,
  ];
  const unchecked = account.paused ? '  Paused, so not checked' : '  Still being checked';
  return [`Account ${number}: ${joinPresent(facts, ', ')}`, ...(check?.map(formatCheck) ?? [unchecked])];
}

function scanLines({ scan, scanning, settings, accounts, pulls }: Snapshot): string[] {
  if (!scan) return [];
  const problems = (scan.finished?.problems ?? []).map((problem) => {
    const number = accounts.findIndex(({ id, site }) =>
      problem.accountId ? id === problem.accountId : site === problem.site,
    );
    return joinPresent([formatProblem(problem), number >= 0 && `on the site of account ${number + 1}`]);
  });
  return [
    joinPresent([
      `Started: ${formatTime(scan.startedAt)}`,
      scanning ? '(running)' : scan.unfinished && '(interrupted)',
    ]),
    `Finished: ${formatTime(scan.finished?.at)}`,
    `Last complete: ${formatTime(scan.lastCompleteAt)}`,
    `Interval: ${settings.scanMinutes} minutes`,
    `Pull requests: ${pulls.length} stored, ${scan.finished?.stale.length ?? 0} stale`,
    ...[...new Set(problems)].map(
      (text) => `Problem: ${text}, count ${problems.filter((each) => each === text).length}`,
    ),
  ];
}

function classifierLines(encoder: EncoderStatus | null, { pulls }: Snapshot): string[] {
  if (!encoder) return [];
  const provisional = `Provisional verdicts: ${pulls.filter((pull) => pull.provisional).length}`;
  if (encoder.state === 'working') return ['The encoder and the n-gram model', provisional];
  const { cause, fix } = encoder.state === 'failed' ? ENCODER.failures[encoder.cause] : ENCODER.notBuilt;
  const retry = encoder.state === 'failed' ? [`Next try: ${formatTime(encoder.retryAt)}`] : [];
  return ['The n-gram model alone', `${cause} ${fix}`, ...retry, provisional];
}

function secondOpinionLines(state: SecondOpinionJobState | null, { settings, pulls }: Snapshot): string[] {
  const { model, secondOpinion, secondOpinionCap } = settings;
  const active = secondOpinion.filter((consent) => consentFor(consent.repository, settings) === consent);
  if (!state || !model || !active.length) return ['Off'];
  const { usage, pause } = state;
  const count = (list: 'pending' | 'failures'): number =>
    pulls.reduce((sum, pull) => sum + (pull.secondOpinion?.[list].length ?? 0), 0);
  const pauseCause = pause?.reason === 'daily-cap' ? pause.reason : pause?.reason.cause;
  return [
    `On in ${plural(active.length, 'repository', 'repositories')}: ${model.provider}, ${isLocal(model) ? 'local' : 'hosted'}`,
    `Requests today: ${usage.requests} of ${secondOpinionCap.requests}`,
    `Comments: ${count('pending')} pending, ${count('failures')} failed`,
    ...(pause ? [`Paused until ${formatTime(pause.until)}: ${pauseCause}`] : []),
  ];
}

/** Catches errors, so that a damaged record spoils only its own section. */
function formatSection(title: string, formatLines: () => string[]): string {
  try {
    return `## ${title}\n${formatLines().join('\n') || 'None'}\n`;
  } catch {
    return `## ${title}\nThe stored data is damaged\n`;
  }
}

export function formatDiagnostics({
  at,
  versions,
  snapshot,
  encoder,
  secondOpinion,
  checks,
  log,
}: Diagnostics): string {
  const fromSnapshot = (formatLines: (snapshot: Snapshot) => string[]) => () =>
    snapshot ? formatLines(snapshot) : ['The database has not opened'];
  const fromLog =
    (...kinds: LogEvent['kind'][]) =>
    () =>
      log?.filter(({ event }) => kinds.includes(event.kind)).map(formatEntry) ?? ['The log cannot be read'];
  return [
    `# PR Feedback Radar diagnostics, ${formatTime(at)}\n`,
    formatSection('Versions', () => Object.entries(versions).map(([name, version]) => `${name}: ${version}`)),
    formatSection(
      'Accounts',
      fromSnapshot((all) => all.accounts.flatMap((each, index) => accountLines(each, index + 1, all, checks[each.id]))),
    ),
    formatSection('Last scan', fromSnapshot(scanLines)),
    formatSection(
      'Classifier',
      fromSnapshot((all) => classifierLines(encoder, all)),
    ),
    formatSection(
      'Second opinion',
      fromSnapshot((all) => secondOpinionLines(secondOpinion, all)),
    ),
    formatSection('Pull request pages', fromLog('markup')),
    formatSection('Errors and problems', fromLog('error', 'problem')),
    formatSection('Requests', fromLog('request')),
  ].join('\n');
}
