import * as v from 'valibot';
import { ForgeFailure } from './failure';

/** An answer of the wrong shape is a failure, never an empty result. */
export function parseAnswer<S extends v.GenericSchema>(schema: S, answer: unknown): v.InferOutput<S> {
  const parsed = v.safeParse(schema, answer);
  if (parsed.success) return parsed.output;
  const path = v.getDotPath(parsed.issues[0]);
  throw new ForgeFailure({ cause: 'unreadable', ...(path && { detail: `No usable value for ${path}` }) });
}

/** An ISO 8601 time, as an instant. */
export const Time = v.pipe(v.string(), v.transform(Date.parse), v.number());

export const Flag = v.nullish(v.boolean(), false);
