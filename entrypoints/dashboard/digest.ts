import type { DigestActions, DigestState } from '../../components/digest/Digest';
import type { Write } from '../../lib/messages/live';
import type { Snapshot } from '../../lib/model/records';

export async function readDigest(_snapshot: Snapshot): Promise<DigestState> {
  return null;
}

export function digestActions(_write: Write): DigestActions {
  return {};
}
