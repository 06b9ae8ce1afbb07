// Checks a pull request on its forge.
import { parsePullAddress } from '../addresses/forges';
import { aboutPull, toProblem } from '../forges/failure';
import { openReader } from '../forges/readers';
import type { Account } from '../model/account';
import type { Comment, PullRequest } from '../model/conversation';
import type { DebtCheck, Obstacle } from '../model/debt-check';
import { isOwn, marked } from '../report/marked';
import { backOffIfAsked } from '../scan/back-off';
import { readAt } from '../scan/read-at';
import { readAccounts, readCredential } from '../store/accounts';
import { DEBT_MARKER } from './comment/comment';
import type { Loading } from './rules/code/project';

/** Where a forge has a request for each file, more would take minutes and much of its rate limit. */
const MOST_IMPORTS = 300;

interface Current {
  state: 'open';
  pull: PullRequest;
  account: Account;
  accounts: Account[];
  own: Comment | undefined;
  colleague: string | null;
}

/** The pull request as it is at this moment, and its debt comments. */
export async function readCurrent(url: string): Promise<Current | Obstacle> {
  const address = URL.canParse(url) ? parsePullAddress(url) : null;
  const accounts = await readAccounts();
  const reading = address && (await readAt(address, accounts));
  if (!reading) return { state: 'no-account' };
  const { value: pull, problem, account } = reading;
  if (problem) return { state: 'unread', problem };
  if (!pull) return { state: 'closed' };
  const comments = marked(pull, DEBT_MARKER);
  const isOurs = (comment: Comment): boolean => isOwn(comment, pull.repository.host, { accounts });
  const other = comments.find((comment) => !isOurs(comment));
  return {
    state: 'open',
    pull,
    account,
    accounts,
    own: comments.find(isOurs),
    colleague: other ? (other.author?.handle ?? '') : null,
  };
}

export async function checkPull(
  url: string,
  watching: Omit<Loading, 'mostImports'> = {},
): Promise<({ state: 'checked' } & DebtCheck) | Obstacle> {
  const current = await readCurrent(url);
  if (current.state !== 'open') return current;
  const { account, own, colleague } = current;
  const { id, repository, number, url: link, createdAt, revision, head, title } = current.pull;
  const pull = { id, repository, number, url: link, createdAt, revision, head, title };
  try {
    // The parser is large, and most starts of the worker and the dashboard have no use for it.
    const [{ checkDebt }, change] = await Promise.all([
      import('./rules/check'),
      openReader(await readCredential(account)).openChange(pull),
    ]);
    const today = new Date(Date.now()).toISOString().slice(0, 10);
    const result = await checkDebt(change, { ...watching, mostImports: MOST_IMPORTS, today });
    return { state: 'checked', pull, commit: change.head, result, hasOwnComment: Boolean(own), colleague };
  } catch (error) {
    const problem = toProblem(error, repository.site, aboutPull(repository.name, number));
    return { state: 'unread', problem: await backOffIfAsked(problem, account) };
  }
}
