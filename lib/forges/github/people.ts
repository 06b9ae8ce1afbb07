import * as v from 'valibot';
import type { Actor } from '../../model/conversation';
import { ifAllowed } from '../failure';
import { parseAnswer } from '../http';
import type { Client } from './client';

const Profile = v.object({ email: v.nullish(v.string(), null) });

/** By REST, since GraphQL wants a further scope for the same public address. */
export async function findEmail(client: Client, { handle: username }: Actor): Promise<string | null> {
  const answer = await ifAllowed(client.rest(({ users }) => users.getByUsername({ username })));
  return answer && parseAnswer(Profile, answer.data).email;
}
