import { GITHUB } from '../addresses/github';
import { toProblem } from '../forges/failure';
import { openReader } from '../forges/readers';
import type { Account } from '../model/account';
import type { Outcome } from '../model/problem';
import type { Credential, Reader } from '../model/reader';
import { readAccounts, readCredential, saveAccount } from '../store/accounts';

/** Checks a token by using it, and only then saves it. It replaces the host's token, and everything else stays. */
export async function signIn(typedToken: string, organisation: string | null): Promise<Outcome<Account>> {
  const token = typedToken.trim();
  const previous = (await readAccounts()).find(({ host }) => host === GITHUB);
  const known = previous && (await readCredential(previous));
  const expiresAt = known?.token === token ? known.expiresAt : null;
  const credential: Credential = { forge: 'github', host: GITHUB, organisation, expiresAt, token };
  try {
    const { user, expiresAt } = await openReader(credential).identify();
    const now = Date.now();
    const id = previous?.id ?? crypto.randomUUID();
    const account: Account = {
      id,
      forge: 'github',
      host: GITHUB,
      user,
      organisation,
      expiresAt,
      connectedAt: now,
      checkedAt: now,
    };
    await saveAccount(account, token);
    return { value: account };
  } catch (error) {
    return { problem: toProblem(error, GITHUB) };
  }
}

/** Asks the forge something as the account. */
export async function askAs<T>(account: Account, question: (reader: Reader) => Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await question(openReader(await readCredential(account))) };
  } catch (error) {
    return { problem: toProblem(error, account.host) };
  }
}
