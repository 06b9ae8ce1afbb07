import { parsePullAddress } from '../addresses/forges';
import type { OrganisationAccess } from '../model/account';
import type { Instant, PullAddress, PullRef, Repository, Site } from '../model/conversation';
import type { Problem } from '../model/problem';
import type { JudgedPull, Snapshot } from '../model/records';
import type { Settings } from '../model/settings';
import type { Request } from '../model/verdict';
import { FORGES } from './forges';

const DAY = 24 * 60 * 60 * 1000;
/** A pull request from further in the future than this shows a wrong clock, which must not hide it. */
const CLOCK_IS_BEHIND = 2 * 60_000;

/** The earliest creation time in the window. It counts periods of 24 hours, whatever the clocks do. */
export function windowStart({ windowDays }: Settings, scanAt: Instant): Instant | null {
  return windowDays === null ? null : scanAt - windowDays * DAY;
}

/** By creation time, not update time: a fresh comment must not pull an old pull request into the window. */
export function ageOf(pull: PullRef, settings: Settings, scanAt: Instant): 'older' | 'in-window' | 'after-scan' {
  if (pull.createdAt > scanAt && pull.createdAt <= scanAt + CLOCK_IS_BEHIND) return 'after-scan';
  return pull.createdAt < (windowStart(settings, scanAt) ?? pull.createdAt) ? 'older' : 'in-window';
}

/** Whether a saved entry stands for a repository: it is the repository, or the project that holds it. */
export function covers(saved: Repository, repository: Repository): boolean {
  return saved.site === repository.site && (saved.id === repository.id || saved.id === repository.projectId);
}

/** Whether the radar follows a stored pull request, at whatever age. */
export function isFollowed({ tracked, repository }: JudgedPull, { settings, accounts }: Snapshot): boolean {
  if (!tracked || !accounts.some(({ site }) => site === repository.site)) return false;
  const saved = settings.repositories ?? [];
  if (!settings.involved.includes(repository.site)) return saved.some((entry) => covers(entry, repository));
  return !repository.projectId || saved.some(({ projectId }) => projectId === repository.projectId);
}

/** The stored pull request that a link leads to, on whichever of its pages. */
export function storedAt(link: string | PullAddress, { pulls }: Snapshot): JudgedPull | undefined {
  const address = typeof link !== 'string' ? link : URL.canParse(link) ? parsePullAddress(link) : null;
  return pulls.find((pull) => pull.number === address?.number && parsePullAddress(pull.url)?.key === address.key);
}

/** Whether there is anything to scan on a site. Where repositories are in projects, even "involved" needs some chosen. */
export function hasScope({ site, forge }: Site, { involved, repositories }: Settings): boolean {
  return (
    (involved.includes(site) && !FORGES[forge].hasProjects) || (repositories ?? []).some((saved) => saved.site === site)
  );
}

/** The open requests to the user, or with `viaTeam`, to their teams. */
export function awaitingIn(pull: JudgedPull, { viaTeam = false } = {}): Request[] {
  return pull.verdict.requests.filter(({ closure, doubt, team }) => !closure && !doubt && (team !== null) === viaTeam);
}

/** The comments that may await the user. */
export function notSureIn(pull: JudgedPull): Request[] {
  return pull.verdict.requests.filter(({ closure, doubt }) => !closure && doubt);
}

/** Whether a problem is only with something that the user has chosen to do without. */
export function isDoneWithout({ site, subject }: Problem, { doneWithout }: Settings): boolean {
  return doneWithout.some((each) => each.site === site && each.name === subject.name);
}

/** With several tokens, an organisation is readable if any of them reads it. Otherwise the most telling problem stands. */
export function mergeAccess(checked: OrganisationAccess[]): OrganisationAccess[] {
  const rank = ({ problem }: OrganisationAccess): number => (!problem ? 0 : problem.cause === 'public-only' ? 2 : 1);
  const best = new Map(
    checked.toSorted((a, b) => rank(b) - rank(a)).map((access) => [access.name.toLowerCase(), access]),
  );
  return [...best.values()].sort((a, b) => a.name.localeCompare(b.name));
}
