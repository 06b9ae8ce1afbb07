import type { Identity } from '../../model/reader';
import type { Client } from './client';
import { ConnectionData } from './schema';

/** Azure DevOps tells neither when a token expires nor, with this scope, the user's groups. */
export async function identify(client: Client): Promise<Identity> {
  const { authenticatedUser } = await client.get('_apis/connectionData', ConnectionData, {}, 'preview');
  const { id, descriptor, providerDisplayName, customDisplayName: name = providerDisplayName } = authenticatedUser;
  // An organisation with a public project answers anybody, as nobody.
  if (/PublicAccess|Unauthenticated/i.test(descriptor)) throw client.signInFailure();
  return { user: { id, handle: name, mention: id, name, kind: 'person' }, teams: [], expiresAt: null };
}
