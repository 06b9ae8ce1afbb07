import * as v from 'valibot';
import { ForgeFailure } from '@/lib/integrations/forges/failure';

/**
 * Throws an `unreadable` failure if the body does not match the schema, so that it is never taken for an empty result.
 */
export function parseResponse<S extends v.GenericSchema>(schema: S, body: unknown): v.InferOutput<S> {
  const parsed = v.safeParse(schema, body);
  if (parsed.success) return parsed.output;
  const path = v.getDotPath(parsed.issues[0]);
  throw new ForgeFailure({ cause: 'unreadable', ...(path && { detail: `No usable value for ${path}` }) });
}

/** Parses an ISO 8601 time to an `Instant`. */
export const Time = v.pipe(v.string(), v.transform(Date.parse), v.number());

/** An optional boolean, which is false if it is missing or invalid. */
export const Flag = v.fallback(v.boolean(), false);

/** An optional text, which is empty if it is missing or invalid. */
export const TextOrEmpty = v.fallback(v.string(), '');

/** An optional value, which is undefined if it is missing or has another shape. */
export function ifValid<S extends v.GenericSchema>(schema: S): v.GenericSchema<unknown, v.InferOutput<S> | undefined> {
  return v.fallback(v.optional(schema), undefined);
}

/** A line's number, which counts from 1. */
export const LineNumber = v.pipe(v.number(), v.integer(), v.minValue(1));

/** A list without its invalid entries. Comments and pull requests must never be dropped in this way. */
export function validEntries<S extends v.GenericSchema>(item: S): v.GenericSchema<unknown, v.InferOutput<S>[]> {
  return v.pipe(
    v.array(ifValid(item)),
    v.transform((entries) => entries.filter((entry) => entry !== undefined)),
  );
}
