import type { Instant } from '@/lib/core/types/conversation';
import { isWithin } from '@/lib/core/utils/time';

/** Runs `read`, unless a read with the same key is under way or has succeeded. A key must always name the same type. */
export type Cached = <T>(key: string, read: () => Promise<T>) => Promise<T>;

/** A cache in memory, which drops the least recently used entry when it is full. */
export function createRequestCache(maxEntries: number, maxAgeMs: number): Cached {
  const entries = new Map<string, { result: Promise<unknown>; at: Instant }>();
  return <T>(key: string, read: () => Promise<T>): Promise<T> => {
    const found = entries.get(key);
    const entry = found && isWithin(maxAgeMs, found.at, Date.now()) ? found : { result: read(), at: Date.now() };
    entries.delete(key);
    entries.set(key, entry);
    for (const oldest of [...entries.keys()].slice(0, -maxEntries)) entries.delete(oldest);
    entry.result.catch(() => entries.get(key) === entry && entries.delete(key));
    return entry.result as Promise<T>;
  };
}
