import { vi } from 'vitest';
import { saveChannel } from '../../lib/store/channels';
import { SECRETS } from '../simulators/channels';

export const HOSTILE = '<!channel> <img src=x onerror=alert(1)> [x](javascript:alert(1))';

const DESTINATIONS = { 'slack-bot': { to: '#general' }, resend: { from: 'radar@example.com', to: 'you@example.com' } };

export const addChannel = (name, more = {}) =>
  saveChannel(name, { secret: SECRETS[name], ...DESTINATIONS[name], ...more });

/** Node 20 has no Web Locks. Stubbing them afresh frees them all, as the death of a worker does. */
export function freshLocks() {
  const queues = new Map();
  const request = (name, ...rest) => {
    const turn = (queues.get(name) ?? Promise.resolve()).then(() => rest.at(-1)({ name }));
    queues.set(
      name,
      turn.catch(() => {}),
    );
    return turn;
  };
  vi.stubGlobal('navigator', { onLine: true, locks: { request } });
}
