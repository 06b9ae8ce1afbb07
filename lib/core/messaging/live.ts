import { logError } from '@/lib/core/log/log';
import { afterPaint } from '@/lib/core/utils/after-paint';
import { onChange } from './changes';
import { announceChange, announceMinorChange } from './send';

/** Waits for a write by this page, then announces it to the other pages and reads the database again. */
export type Write = <Result>(change: Promise<Result>) => Promise<Result>;

/**
 * Like `Write`, for a change whose effect the page knows: `apply` gives the new state, so that nothing is read again.
 * It must do no harm to a state that has the change already.
 */
export type Amend<T> = (change: Promise<void>, apply: (state: T) => T) => Promise<void>;

/**
 * Reads the database and passes the result to `show`, on each `refresh` and after every change. The first read waits
 * for one of those.
 */
export function watchStore<T>(
  read: () => Promise<T>,
  show: (live: Live<T>) => void,
): { refresh(): Promise<Live<T>>; write: Write; amend: Amend<T> } {
  let currentRead: Promise<unknown> = Promise.resolve();
  let nextRead: Promise<Live<T>> | undefined;
  let shown: Live<T> | undefined;

  async function readAndShow(): Promise<Live<T>> {
    nextRead = undefined;
    const live: Live<T> = await read().then(
      (value) => ({ value }),
      (error: Error) => {
        logError(error);
        return { failure: error.message };
      },
    );
    shown = live;
    show(live);
    return live;
  }

  // Reads run one at a time, so that a slow one cannot overwrite a later one. All the calls that are made during a read
  // share one further read.
  function refresh(): Promise<Live<T>> {
    nextRead ??= currentRead.then(readAndShow, readAndShow);
    currentRead = nextRead;
    return nextRead;
  }
  onChange(refresh);

  return {
    refresh,
    async write(change) {
      try {
        const result = await change;
        announceChange();
        return result;
      } finally {
        // Refresh after a failed write too, so that the page can show a cause such as a full disk.
        await refresh();
      }
    },
    async amend(change, apply) {
      // The page's own response to the user's press is painted first, since showing a new state can take a frame.
      await Promise.all([change.then(announceMinorChange), afterPaint()]);
      // A read that is under way may have missed the change.
      await currentRead;
      if (shown?.value === undefined) return;
      shown = { value: apply(shown.value) };
      show(shown);
    },
  };
}

/** What a page read from the store, or why the store would not open. */
export type Live<T> = { value: T; failure?: undefined } | { value?: undefined; failure: string };
