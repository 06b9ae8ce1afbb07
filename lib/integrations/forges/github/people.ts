import * as v from 'valibot';
import type { Actor } from '@/lib/core/types/conversation';
import { ifAllowed } from '@/lib/integrations/forges/common/attempt';
import { parseResponse } from '@/lib/integrations/forges/common/parsing';
import type { Client } from './client';
import { type ActorNode, lenient } from './schema';

const PEOPLE = new Set(['User', 'EnterpriseUserAccount']);

const Profile = v.object({ email: lenient(v.string(), null) });

/** Teams go by `organisation/slug`, the one name that REST and GraphQL share. */
export function toTeam(slug: string): Actor {
  return { id: slug.toLowerCase(), handle: slug, mention: slug, name: null, kind: 'team' };
}

export function toActor(node: ActorNode | null): Actor | null {
  if (node?.combinedSlug) return toTeam(node.combinedSlug);
  // "ghost" stands in for every deleted account.
  if (!node?.login || node.login === 'ghost') return null;
  // Only a user is asked for a name, so an actor that has one is a user whatever its type is called.
  const kind = PEOPLE.has(node.__typename ?? '') || node.name !== undefined ? 'person' : 'other';
  return { id: node.id ?? node.login, handle: node.login, mention: node.login, name: node.name ?? null, kind };
}

/** A bot such as Copilot, and the placeholder for an imported user, can be asked for a review but own no code. */
export function isPlaceholderOrBot(reviewer: ActorNode | null | undefined): boolean {
  return reviewer?.__typename === 'Bot' || reviewer?.__typename === 'Mannequin';
}

/** The profile is read by REST, since GraphQL wants a further scope for the same public address. */
export async function findEmail(client: Client, { handle: username }: Actor): Promise<string | null> {
  const response = await ifAllowed(client.rest(({ request }) => request('GET /users/{username}', { username })));
  return response && parseResponse(Profile, response.data).email;
}
