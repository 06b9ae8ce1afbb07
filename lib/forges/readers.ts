import type { Forge } from '../model/conversation';
import type { Credential, Reader } from '../model/reader';
import { openGitHubReader } from './github/reader';

const READERS: Record<Forge, (credential: Credential) => Reader> = { github: openGitHubReader };

export function openReader(credential: Credential): Reader {
  return READERS[credential.forge](credential);
}
