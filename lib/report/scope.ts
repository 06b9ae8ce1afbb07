import type { Instant, PullRef } from '../model/conversation';
import type { Problem } from '../model/problem';
import type { JudgedPull, Snapshot } from '../model/records';
import type { Settings } from '../model/settings';
import type { Request } from '../model/verdict';

const DAY = 24 * 60 * 60 * 1000;

/** The earliest creation time in the window. It counts periods of 24 hours, whatever the clocks do. */
export function windowStart({ windowDays }: Settings, scanAt: Instant): Instant | null {
  return windowDays === null ? null : scanAt - windowDays * DAY;
}

/** By creation time, not update time: a fresh comment must not pull an old pull request into the window. */
export function ageOf(pull: PullRef, settings: Settings, scanAt: Instant): 'older' | 'in-window' | 'after-scan' {
  if (pull.createdAt > scanAt) return 'after-scan';
  return pull.createdAt < (windowStart(settings, scanAt) ?? pull.createdAt) ? 'older' : 'in-window';
}

/** Whether the radar follows a stored pull request, at whatever age. */
export function isFollowed(pull: JudgedPull, { settings, accounts }: Snapshot): boolean {
  const { host, id } = pull.repository;
  if (!pull.tracked || !accounts.some((account) => account.host === host)) return false;
  return (
    settings.scope === 'involved' ||
    (settings.repositories ?? []).some((saved) => saved.host === host && saved.id === id)
  );
}

export function awaitingIn(pull: JudgedPull): Request[] {
  return pull.verdict.requests.filter(({ closure }) => closure === null);
}

/** Whether a problem kept a pull request from being read. */
export function concerns({ host, subject }: Problem, { repository, number }: PullRef): boolean {
  const name = subject.name.toLowerCase();
  const own = repository.name.toLowerCase();
  const matches = {
    host: true,
    search: false,
    organisation: own.startsWith(`${name}/`),
    repository: own === name,
    'pull-request': `${own}#${number}` === name,
  };
  return host === repository.host && matches[subject.kind];
}

/** Whether a problem is only that of an organisation which the user has chosen to do without. */
export function isDoneWithout({ host, subject }: Problem, { doneWithout }: Settings): boolean {
  return (
    subject.kind === 'organisation' && doneWithout.some((each) => each.host === host && each.name === subject.name)
  );
}
