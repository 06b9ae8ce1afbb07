import { parseRepository } from '../addresses/github';
import type { Account } from '../model/account';
import type { Repository } from '../model/conversation';
import type { Problem } from '../model/problem';
import type { TypedList } from '../model/settings';
import { askAs } from './sign-in';

export const MAX_REPOSITORIES = 500;

/** Entries are parted by lines, spaces, commas or semicolons, and may carry bullets, numbers or quotes. */
function splitList(text: string): string[] {
  const entries = text.split(/[\s,;]+/).map((entry) => entry.replace(/^["'`<([]{1,3}|["'`>)\]]{1,3}$/g, ''));
  return [...new Set(entries.filter((entry) => !/^(?:[-*•]|\d+[.)]?|)$/.test(entry)))];
}

/** Looks up a typed or pasted list, and adds what exists under the forge's own spelling. */
export async function addTyped(account: Account, list: Repository[], text: string): Promise<TypedList> {
  const { host } = account;
  const entries = splitList(text).map((typed) => ({ typed, name: parseRepository(typed) }));
  const refuseAll = (problem: Problem): TypedList => ({
    repositories: list,
    rejected: [text.trim()],
    problems: [problem],
  });
  const listed = new Set(list.map(({ name }) => name.toLowerCase()));
  const wanted = entries.filter(({ name }) => !listed.has(name?.toLowerCase() ?? ''));
  if (list.length + wanted.length > MAX_REPOSITORIES) {
    const detail = `The list holds at most ${MAX_REPOSITORIES} repositories`;
    return refuseAll({ cause: 'too-many', host, subject: { kind: 'host', name: host }, detail });
  }

  const names = wanted.flatMap(({ name }) => name ?? []);
  const { value: found, problem } = await askAs(account, (reader) => reader.findRepositories(names));
  if (problem) return refuseAll(problem);

  const resolved: TypedList = { repositories: [...list], rejected: [], problems: [] };
  for (const { typed, name } of wanted) {
    const { value: repository, problem } = (name && found[names.indexOf(name)]) || {
      problem: { cause: 'not-an-address', host, subject: { kind: 'repository', name: typed.slice(0, 100) } },
    };
    if (problem) {
      resolved.rejected.push(typed);
      resolved.problems.push(problem);
    } else if (!resolved.repositories.some(({ id }) => id === repository.id)) resolved.repositories.push(repository);
  }
  return resolved;
}
