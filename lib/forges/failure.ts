import type { Cause, Outcome, Problem, Subject } from '../model/problem';

/** Causes that every further request of the account would meet too. */
const ACCOUNT_WIDE = new Set<Cause>(['token-malformed', 'token-rejected', 'token-expired', 'offline', 'rate-limited']);

/** A request that failed for a known reason. The caller knows what it was for, and adds the subject. */
export class ForgeFailure extends Error {
  constructor(readonly reason: Omit<Problem, 'host' | 'subject'>) {
    super(reason.cause);
  }
}

export function toProblem(error: unknown, host: string, subject: Subject = { kind: 'host', name: host }): Problem {
  if (error instanceof ForgeFailure) return { ...error.reason, host, subject };
  return { cause: 'unexpected', host, subject, detail: error instanceof Error ? error.message : String(error) };
}

/** Confines a failure to its subject, so that the rest can still be read. */
export function confine(error: unknown, host: string, subject: Subject): Problem {
  if (error instanceof ForgeFailure && ACCOUNT_WIDE.has(error.reason.cause)) throw error;
  return toProblem(error, host, subject);
}

export async function attempt<T>(host: string, subject: Subject, work: () => Promise<T> | T): Promise<Outcome<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { problem: confine(error, host, subject) };
  }
}

export function failedWith(error: unknown, ...causes: Cause[]): boolean {
  return error instanceof ForgeFailure && causes.includes(error.reason.cause);
}
