import * as v from 'valibot';
import type { Actor } from '@/lib/core/types/conversation';
import { ifAllowed, ifReadable } from '@/lib/integrations/forges/common/attempt';
import type { Client } from './client';
import { toTeam } from './people';
import { lenient } from './schema';

const WithParent = v.object({ parent: v.object({ slug: v.string() }) });
const Team = v.object({
  slug: v.string(),
  organization: v.object({ login: v.string() }),
  parent: lenient(WithParent.entries.parent),
});

/** The user's teams and their ancestors, since a mention of a team reaches the members of its child teams. */
export async function readTeams(client: Client): Promise<Actor[]> {
  const listed = await ifAllowed(
    client.rest<unknown[]>((octokit) => octokit.paginate('GET /user/teams', { per_page: 100 })),
    'sso-required',
  );
  const direct = (listed ?? []).flatMap((team) => v.parse(lenient(Team), team) ?? []);
  const names = new Set(direct.map(({ organization, slug }) => `${organization.login}/${slug}`));
  for (const { organization, parent } of direct) {
    const org = organization.login;
    for (let slug = parent?.slug; slug && !names.has(`${org}/${slug}`); slug = await parentOf(client, org, slug))
      names.add(`${org}/${slug}`);
  }
  return [...names].map(toTeam);
}

/** Fetches a team's parent. The list of the user's teams names their parents, but no further ancestors. */
async function parentOf(client: Client, org: string, slug: string): Promise<string | undefined> {
  const response = await ifReadable(
    client.rest(({ request }) => request('GET /orgs/{org}/teams/{team_slug}', { org, team_slug: slug })),
    'sso-required',
  );
  return v.parse(lenient(WithParent), response?.data)?.parent.slug;
}
