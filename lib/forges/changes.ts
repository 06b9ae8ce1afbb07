// What reading the code of a pull request has in common on every forge.
import pLimit from 'p-limit';
import type { Change, ChangedFile, FileText, Side } from '../model/change';
import { AT_ONCE } from './batches';
import { ForgeFailure, NoSuchPath, orNull } from './failure';

/** GitHub lists no more. */
export const MOST_FILES = 3000;
/** In bytes. GitHub cuts a file's text short a little above this. */
export const LARGEST_FILE = 500_000;
const MOST_LISTINGS = 3;

export type Commits = Record<Side, string>;

export function withinFileLimit(files: ChangedFile[], hasMore = false): Pick<Change, 'files' | 'isCut'> {
  return { files: files.slice(0, MOST_FILES), isCut: hasMore || files.length > MOST_FILES };
}

export function toFileText(content: string): FileText {
  const text = content.replace(/^\uFEFF/, '');
  return new TextEncoder().encode(text).length > LARGEST_FILE ? { missing: 'too-large' } : { text };
}

/** For a forge that lists the files of whatever was pushed last: a list that a push overtook is read again. */
export async function listOfOnePush<State extends { head: string }>(
  readState: () => Promise<State>,
  list: (state: State) => Promise<ChangedFile[]>,
): Promise<State & { files: ChangedFile[] }> {
  let state = await readState();
  for (let listings = 0; listings < MOST_LISTINGS; listings++) {
    const { head } = state;
    const files = await list(state);
    state = await readState();
    if (state.head === head) return { ...state, files };
  }
  throw new ForgeFailure({ cause: 'unavailable', detail: 'New commits kept arriving while its files were listed' });
}

/** Each throws `NoSuchPath` for what is absent. */
interface Requests {
  readFile(commit: string, path: string): Promise<FileText>;
  listFolder(commit: string, folder: string): Promise<string[]>;
}

/** Reads files and folders on a forge that has a request for each, a few at a time. */
export function requestEach(commits: Commits, { readFile, listFolder }: Requests): Pick<Change, 'read' | 'list'> {
  const limit = pLimit(AT_ONCE);

  function each<T>(paths: string[], request: (path: string) => Promise<T>, absent: T): Promise<(T | null)[]> {
    const stop = new AbortController();
    return limit.map(paths, (path) => {
      // Those still waiting would only meet the same failure of the account.
      stop.signal.throwIfAborted();
      return orNull(() =>
        request(path).catch((error: unknown) => (error instanceof NoSuchPath ? absent : Promise.reject(error))),
      ).catch((error: unknown) => {
        stop.abort(error);
        throw error;
      });
    });
  }

  return {
    async read(side, paths) {
      const texts = await each(paths, (path) => readFile(commits[side], path), { missing: 'absent' });
      return texts.map((text) => text ?? { missing: 'unfetched' });
    },
    list: (folders) => each(folders, (folder) => listFolder(commits.head, folder), []),
  };
}
