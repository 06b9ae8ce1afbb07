import * as v from 'valibot';
import { tokenListUrl } from '../../addresses/github';
import type { OrganisationAccess } from '../../model/account';
import { attempt, ForgeFailure, failedWith } from '../failure';
import { parseAnswer } from '../http';
import type { Client } from './client';
import { identify } from './identity';

const Organisations = v.array(v.object({ id: v.number(), login: v.string() }));

/** The user's organisations, each tried with the token: GitHub does not say what a token cannot see. */
export async function checkOrganisations(client: Client): Promise<OrganisationAccess[]> {
  const { user, scopes } = await identify(client);
  const checked: OrganisationAccess[] = [];
  for (const name of await organisationNames(client, user.handle, scopes)) {
    const { problem = null } = await attempt(client.credential.host, { kind: 'organisation', name }, () =>
      tryOrganisation(client, name, scopes),
    );
    checked.push({ name, problem });
  }
  return checked;
}

async function organisationNames(client: Client, username: string, scopes: string[]): Promise<string[]> {
  const open = await client.rest((octokit) =>
    octokit.paginate('GET /users/{username}/orgs', { username, per_page: 100 }),
  );
  const names = parseAnswer(Organisations, open).map(({ login }) => login);

  // A fine-grained token is always told that there are none, and a classic one needs a scope to ask.
  if (scopes.some((scope) => /^(?:repo|user|\w+:org)$/.test(scope))) {
    let withheld: string[] = [];
    const granted = await client.rest((octokit) =>
      octokit.paginate('GET /user/orgs', { per_page: 100 }, ({ data, headers }) => {
        withheld =
          String(headers['x-github-sso'])
            .match(/organizations=([\d,]+)/)?.[1]
            ?.split(',') ?? withheld;
        return data;
      }),
    );
    names.push(...parseAnswer(Organisations, granted).map(({ login }) => login));
    for (const id of withheld) names.push(await nameOfOrganisation(client, Number(id)));
  }

  const { organisation } = client.credential;
  if (organisation && organisation.toLowerCase() !== username.toLowerCase()) names.unshift(organisation);
  return [...new Map(names.map((name) => [name.toLowerCase(), name])).values()];
}

/** Organisations behind single sign-on are given by number only. The public list of all of them has the name. */
async function nameOfOrganisation(client: Client, id: number): Promise<string> {
  const { data } = await client.rest(({ request }) => request('GET /organizations', { since: id - 1, per_page: 1 }));
  const found = parseAnswer(Organisations, data).find((organisation) => organisation.id === id);
  if (!found) throw new ForgeFailure({ cause: 'sso-required', link: tokenListUrl(client.credential.host, false) });
  return found.login;
}

async function tryOrganisation(client: Client, org: string, scopes: string[]): Promise<void> {
  const { data } = await client.rest(({ request }) =>
    request('GET /orgs/{org}/repos', { org, type: 'private', per_page: 1 }),
  );
  if (parseAnswer(v.array(v.unknown()), data).length || scopes.includes('repo')) return;

  // Seeing no private repository is fine if there is none. Only an approved token may read its own membership.
  const { host, organisation } = client.credential;
  if (client.fineGrained) {
    try {
      await client.rest(({ request }) => request('GET /user/memberships/orgs/{org}', { org }));
      return;
    } catch (error) {
      if (!failedWith(error, 'forbidden', 'not-found')) throw error;
    }
  }
  const madeForIt = client.fineGrained && organisation?.toLowerCase() === org.toLowerCase();
  throw new ForgeFailure({
    cause: madeForIt ? 'approval-pending' : 'public-only',
    link: tokenListUrl(host, client.fineGrained),
  });
}
