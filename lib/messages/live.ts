import { type ReadonlySignal, signal } from '@preact/signals';
import type { Live } from '../model/records';
import { onChange } from './receive';
import { announceChange } from './send';

/** Waits for a change of this page's own, then tells everybody and reads again. */
export type Write = <Result>(change: Promise<Result>) => Promise<Result>;

/** A reading of the store that follows every change. */
export async function watchStore<T>(
  read: () => Promise<T>,
): Promise<{ live: ReadonlySignal<Live<T>>; refresh(): Promise<void>; write: Write }> {
  const attempt = (): Promise<Live<T>> =>
    read().then(
      (value) => ({ value }),
      (error: Error) => ({ failure: error.message }),
    );
  const live = signal<Live<T>>({ failure: '' });
  // One reading at a time, so that a slow one cannot overwrite a later one.
  let queue = Promise.resolve();
  const refresh = (): Promise<void> => {
    queue = queue.then(async () => {
      live.value = await attempt();
    });
    return queue;
  };
  onChange(refresh);
  await refresh();

  return {
    live,
    refresh,
    async write(change) {
      const result = await change;
      announceChange();
      await refresh();
      return result;
    },
  };
}
