import * as v from 'valibot';
import type { Actor } from '../../model/conversation';
import { ifAllowed } from '../attempt';
import { parseAnswer } from '../parsing';
import type { Client } from './client';
import type { ActorNode } from './schema';

const PEOPLE = new Set(['User', 'EnterpriseUserAccount']);

const Profile = v.object({ email: v.nullish(v.string(), null) });

/** Teams go by `organisation/slug`, the one name that REST and GraphQL share. */
export function toTeam(slug: string): Actor {
  return { id: slug.toLowerCase(), handle: slug, mention: slug, name: null, kind: 'team' };
}

export function toActor(node: ActorNode | null): Actor | null {
  if (node?.combinedSlug) return toTeam(node.combinedSlug);
  // "ghost" stands in for every deleted account.
  if (!node?.login || node.login === 'ghost') return null;
  const kind = PEOPLE.has(node.__typename ?? '') ? 'person' : 'other';
  return { id: node.id ?? node.login, handle: node.login, mention: node.login, name: node.name, kind };
}

/** By REST, since GraphQL wants a further scope for the same public address. */
export async function findEmail(client: Client, { handle: username }: Actor): Promise<string | null> {
  const answer = await ifAllowed(client.rest(({ users }) => users.getByUsername({ username })));
  return answer && parseAnswer(Profile, answer.data).email;
}
