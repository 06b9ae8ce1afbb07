import type { Account, SignIn, SignInOutcome, SiteAddress } from '@/lib/core/types/account';
import { FORGES } from '@/lib/integrations/forges/descriptions';
import { sendsCookies } from '@/lib/integrations/forges/http/proxy';
import { openReader } from '@/lib/integrations/forges/readers';
import { isSelfHosted } from '@/lib/integrations/forges/urls';
import { expiryOf } from './expiry';
import { confirmedIdsFor, identityQuestionFor, userIdsIn } from './identities';
import { accountProblem } from './read-with-account';
import { readAccounts, readCredential, saveAccount } from './store';

/**
 * Checks a sign-in by using it, and only then saves it. If no forge answers at the address in `details`, then
 * `otherSites`, the other sites that the typed address can mean, are tried in turn.
 */
export async function signIn(details: SignIn, otherSites: SiteAddress[] = []): Promise<SignInOutcome> {
  const first = await signInAt(details);
  for (const site of otherSites) {
    if (!isWrongSite(first)) break;
    const outcome = await signInAt({ ...details, ...site });
    if (!isWrongSite(outcome)) return outcome;
  }
  return first;
}

function isWrongSite({ problem }: SignInOutcome): boolean {
  // If the guessed root path is wrong, another application on that host may answer with a page or a redirect.
  return problem?.cause === 'not-found' || problem?.cause === 'unreadable' || problem?.cause === 'proxy-page';
}

/**
 * `replaces` is the id of an account whose token is being replaced. That account keeps its id, and keeps its token too
 * if the token field is empty.
 */
async function signInAt({ token: typed, replaces, confirmedUserIds = [], ...details }: SignIn): Promise<SignInOutcome> {
  const onHost = (await readAccounts()).filter(({ host }) => host === details.host);
  const onSite = onHost.filter(({ site }) => site === details.site);
  const accountsWithTokens = await Promise.all(
    onSite.map(async (account) => ({ account, token: (await readCredential(account)).token })),
  );
  const replaced = accountsWithTokens.find(({ account }) => account.id === replaces);
  const token = details.browserSignIn ? '' : typed.trim() || (replaced?.token ?? '');
  const withSameToken = accountsWithTokens.find((each) => token && each.token === token)?.account;
  try {
    const identity = await openReader({
      ...details,
      token,
      expiresAt: withSameToken ? expiryOf(withSameToken) : null,
      user: null,
    }).identify();
    const question = identityQuestionFor(identity.user, onHost, replaced?.account);
    if (question && !userIdsIn(question).every((id) => confirmedUserIds.includes(id))) return { question };
    // On a forge with projects (Azure DevOps), a site is one organisation, which one token covers. So a second sign-in
    // by the same user replaces their account.
    const ownAccount = FORGES[details.forge].hasProjects
      ? onSite.find(({ user }) => user.id === identity.user.id)
      : undefined;
    const now = Date.now();
    const { id, addedAt } = replaced?.account ??
      withSameToken ??
      ownAccount ?? { id: crypto.randomUUID(), addedAt: now };
    // A typed expiry date and the record of its warning belong to the token, so they stay only with the same token.
    const account: Account = {
      ...withSameToken,
      id,
      ...details,
      ...identity,
      ownUserIds: question?.kind === 'merge' ? userIdsIn(question) : confirmedIdsFor(identity.user, onHost),
      paused: false,
      // A token can be given more permissions without changing, so what it may write is found out anew.
      hasWriteScope: undefined,
      writeRefusals: undefined,
      addedAt,
      connectedAt: now,
      checkedAt: now,
    };
    await saveAccount(account, token);
    return { value: account };
  } catch (error) {
    const problem = accountProblem(error, details);
    // A browser reports a handshake that lacks a client certificate as it does any network error.
    const mayNeedCertificate = problem.cause === 'offline' && isSelfHosted(details) && !sendsCookies(details);
    return { problem: mayNeedCertificate ? { ...problem, note: 'certificate-not-sent' } : problem };
  }
}
