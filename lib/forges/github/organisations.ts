import * as v from 'valibot';
import { tokenListUrl } from '../../addresses/github';
import type { OrganisationAccess } from '../../model/account';
import { attempt, ifAllowed } from '../attempt';
import { ForgeFailure } from '../failure';
import { parseAnswer } from '../parsing';
import type { Client } from './client';
import { describeToken } from './identity';

const Organisations = v.array(v.object({ id: v.number(), login: v.string() }));

/** The user's organisations, each tried with the token: GitHub does not say what a token cannot see. */
export async function checkOrganisations(client: Client): Promise<OrganisationAccess[]> {
  const { user, scopes } = await describeToken(client);
  const checked: OrganisationAccess[] = [];
  for (const name of await organisationNames(client, user.handle, scopes)) {
    const { problem = null } = await attempt(client.credential.site, { kind: 'organisation', name }, () =>
      tryOrganisation(client, name, scopes),
    );
    checked.push({ name, problem });
  }

  // The user's own repositories are an owner like any other, and a token made for an organisation does not cover them.
  const { site, organisation } = client.credential;
  const coversOwn = client.fineGrained
    ? [undefined, user.handle.toLowerCase()].includes(organisation?.toLowerCase())
    : scopes.includes('repo');
  const subject = { kind: 'organisation', name: user.handle } as const;
  const link = tokenListUrl(site, client.fineGrained);
  return [...checked, { name: user.handle, problem: coversOwn ? null : { cause: 'public-only', site, subject, link } }];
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
  if (!found) throw new ForgeFailure({ cause: 'sso-required', link: tokenListUrl(client.credential.site, false) });
  return found.login;
}

async function tryOrganisation(client: Client, org: string, scopes: string[]): Promise<void> {
  const { data } = await client.rest(({ request }) =>
    request('GET /orgs/{org}/repos', { org, type: 'private', per_page: 1 }),
  );
  if (parseAnswer(v.array(v.unknown()), data).length || scopes.includes('repo')) return;

  // Seeing no private repository is fine if there is none. Only an approved token may read its own membership.
  const { site, organisation } = client.credential;
  if (
    client.fineGrained &&
    (await ifAllowed(client.rest(({ request }) => request('GET /user/memberships/orgs/{org}', { org }))))
  )
    return;
  const madeForIt = client.fineGrained && organisation?.toLowerCase() === org.toLowerCase();
  throw new ForgeFailure({
    cause: madeForIt ? 'approval-pending' : 'public-only',
    link: tokenListUrl(site, client.fineGrained),
  });
}
