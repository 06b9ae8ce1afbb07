import { asWritten, locate } from '../addresses/imported';
import type { Repository } from '../model/conversation';
import type { PendingRepository, Settings } from '../model/settings';

/** Both lists, with the first of any that are the same. */
export function union<T>(first: T[], second: T[], idOf: (item: T) => string | undefined): T[] {
  const seen = new Set<string | undefined>();
  return [...first, ...second].filter((item) => !seen.has(idOf(item)) && seen.add(idOf(item)));
}

/** The list with these added, each once. From here on a list has been saved, even an empty one. */
export function withRepositories(
  current: Settings,
  known: Repository[],
  named: PendingRepository[],
): Pick<Settings, 'repositories' | 'pendingRepositories'> {
  const idOf = (repository: PendingRepository): string | undefined => locate(repository)?.id;
  const repositories = union(current.repositories ?? [], known, ({ site, id }) => `${site} ${id}`);
  const listed = new Set(repositories.map(asWritten).map(idOf));
  const pending = union(current.pendingRepositories, named, idOf);
  return { repositories, pendingRepositories: pending.filter((each) => !listed.has(idOf(each))) };
}
