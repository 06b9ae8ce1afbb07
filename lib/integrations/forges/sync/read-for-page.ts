// What a page needs in order to read a detail of a stored pull request, outside any scan.

import type { Account } from '@/lib/core/types/account';
import type { PullRef } from '@/lib/core/types/conversation';
import type { Problem, Result } from '@/lib/core/types/problem';
import { readWithAccount } from '@/lib/integrations/forges/accounts/read-with-account';
import { pullSubject } from '@/lib/integrations/forges/failure';
import type { Pacing } from '@/lib/integrations/forges/http/pacing-types';
import type { Reader } from '@/lib/integrations/forges/types';
import { activePause, backOffIfAsked } from './back-off';

/** Like `readWithAccount`, but it keeps to a pause that the forge has asked for, and records a new one. */
export async function readUnlessPaused<T>(
  account: Account,
  read: (reader: Reader) => Promise<T>,
  pacing?: Pick<Pacing, 'isForClick'>,
): Promise<Result<T>> {
  const pause = activePause(account, Date.now());
  if (pause) return { problem: pause };
  const result = await readWithAccount(account, read, pacing);
  return result.problem ? { problem: await backOffIfAsked(result.problem, account) } : result;
}

export function noAccountProblem({ repository: { site, name }, number }: PullRef): Problem {
  return { cause: 'forbidden', note: 'no-active-account', site, subject: pullSubject(name, number) };
}
