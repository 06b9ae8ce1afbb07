import type { ListedComment } from '@/lib/features/radar/engine/types';
import type { JudgedPull, Snapshot } from '@/lib/features/radar/types';
import { looksLikePullUrl } from '@/lib/integrations/forges/descriptions';
import { itemsOn, peopleOf } from './items';

/** An empty value lets everything through. */
export interface Filters {
  search: string;
  forge: string;
  /** The repository's URL. */
  repository: string;
  /** The handle of the person on the other side, such as the one who asks. */
  person: string;
  /** Whether to keep only the user's own pull requests, or only other people's. */
  whose: '' | 'mine' | 'others';
}

export const NO_FILTERS: Filters = { search: '', forge: '', repository: '', person: '', whose: '' };

export function isFiltering(filters: Filters): boolean {
  return Object.values(filters).some((value) => value.trim());
}

/** Drops accents and case. */
const normalize = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** The search text, if that is a link to a pull request or to one of its comments. */
export function linkSearchedFor({ search }: Filters): string | undefined {
  const link = search.trim();
  return looksLikePullUrl(link) ? link : undefined;
}

function leadsTo(link: string, { url }: JudgedPull): boolean {
  return `${link.replace(/[?#].*/, '')}/`.toLowerCase().startsWith(`${url}/`.toLowerCase());
}

/** The snapshot with only what matches, so that every list of a report is filtered alike. */
export function applyFilters(snapshot: Snapshot, filters: Filters): Snapshot {
  if (!isFiltering(filters)) return snapshot;
  const { forge, repository, person, whose } = filters;
  const link = linkSearchedFor(filters);
  const words = link ? [] : normalize(filters.search).split(/\s+/);
  const isMine = (pull: JudgedPull): boolean =>
    snapshot.accounts.some(
      ({ host, user }) =>
        host === pull.repository.host && (user.handle === pull.author || pull.ownerIds?.includes(user.id)),
    );
  const matches = (pull: JudgedPull, people: (string | null)[], comment?: ListedComment): boolean => {
    const { title, number, author } = pull;
    const fields = [
      title,
      pull.repository.name,
      `#${number}`,
      author,
      ...people,
      comment?.words,
      comment?.location?.path,
    ];
    const searchable = normalize(fields.join(' '));
    return (!person || people.includes(person)) && words.every((word) => searchable.includes(word));
  };
  const pulls = snapshot.pulls.flatMap((pull) => {
    if ((forge && forge !== pull.repository.forge) || (link && !leadsTo(link, pull))) return [];
    if ((repository && repository !== pull.repository.url) || (whose && isMine(pull) !== (whose === 'mine'))) return [];
    const keys = new Set(
      itemsOn(pull).flatMap((item) => (matches(pull, peopleOf(item), item.comment) ? item.key : [])),
    );
    // A muted pull request is listed even without an item, so it is also matched by itself.
    const matchesByItself = matches(pull, [pull.author]);
    if (!keys.size && !matchesByItself) return [];
    const { requests, promises, sentRequests, reviewRequested } = pull.verdict;
    const isKept = ({ key }: ListedComment): boolean => keys.has(key);
    const kept = {
      requests: requests.filter(isKept),
      promises: promises?.filter(isKept),
      sentRequests: sentRequests?.filter(isKept),
      reviewRequested: matchesByItself ? reviewRequested : null,
    };
    return { ...pull, verdict: { ...pull.verdict, ...kept } };
  });
  return { ...snapshot, pulls };
}
