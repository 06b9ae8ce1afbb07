import { toProblem } from '../forges/failure';
import { openReader } from '../forges/readers';
import type { Account, SignIn } from '../model/account';
import type { Outcome, Problem } from '../model/problem';
import type { Reader } from '../model/reader';
import { accountName, FORGES } from '../report/forges';
import { readAccounts, readCredential, saveAccount } from '../store/accounts';

export function accountProblem(error: unknown, account: Pick<Account, 'site' | 'organisation'>): Problem {
  return toProblem(error, account.site, { kind: 'account', name: accountName(account) });
}

/** Checks a sign-in by using it, and only then saves it. Replacing a token keeps the account and all that goes with it. */
export async function signIn({ token: typed, replaces, ...details }: SignIn): Promise<Outcome<Account>> {
  const onSite = (await readAccounts()).filter(({ site }) => site === details.site);
  const known = await Promise.all(
    onSite.map(async (account) => ({ account, token: (await readCredential(account)).token })),
  );
  // The same token again is the same account, and so is any on a site that is a single organisation.
  const previous =
    known.find(({ account }) => account.id === replaces) ??
    known.find(({ token }) => token === typed.trim() || FORGES[details.forge].hasProjects);
  const token = details.browserSignIn ? '' : typed.trim() || (previous?.token ?? '');
  const expiresAt = previous?.token === token ? previous.account.expiresAt : null;
  try {
    const identity = await openReader({ ...details, token, expiresAt, user: null }).identify();
    const now = Date.now();
    const { id, addedAt } = previous?.account ?? { id: crypto.randomUUID(), addedAt: now };
    const account: Account = { id, ...details, ...identity, paused: false, addedAt, connectedAt: now, checkedAt: now };
    await saveAccount(account, token);
    return { value: account };
  } catch (error) {
    return { problem: accountProblem(error, details) };
  }
}

/** Asks the forge something as the account. */
export async function askAs<T>(account: Account, question: (reader: Reader) => Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await question(openReader(await readCredential(account))) };
  } catch (error) {
    return { problem: accountProblem(error, account) };
  }
}

/** Asks each account, and joins their answers. It fails only if they all do. */
export async function askAll<T>(
  accounts: Account[],
  question: (reader: Reader) => Promise<T[]>,
): Promise<Outcome<T[]>> {
  const answers = await Promise.all(accounts.map((account) => askAs(account, question)));
  const [first] = answers;
  return first && answers.every(({ problem }) => problem)
    ? first
    : { value: answers.flatMap(({ value }) => value ?? []) };
}
