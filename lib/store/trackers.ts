// Where a review hands off to: trackers, and the agents that it invokes.
import type { Agent } from '../model/review';
import type { Settings } from '../model/settings';
import type { TrackerName, TrackerSettings, TypedTracker } from '../model/tracker';
import { database } from './database';
import { withDefaults } from './settings';

/** In one transaction, so that a key is never paired with another server's address. */
export async function readTracker(name: TrackerName): Promise<{ settings?: TrackerSettings; key: string }> {
  const tx = (await database()).transaction(['settings', 'secrets']);
  const [stored, key = ''] = await Promise.all([
    tx.objectStore('settings').get('settings'),
    tx.objectStore('secrets').get(`tracker|${name}`),
  ]);
  return { settings: stored?.trackers?.[name], key };
}

/** `change` edits the settings in place, and gives the secret: empty to delete it, undefined to keep it. */
async function saveWithSecret(id: string, change: (settings: Settings) => string | undefined): Promise<void> {
  const tx = (await database()).transaction(['settings', 'secrets'], 'readwrite');
  const stored = await tx.objectStore('settings').get('settings');
  const settings = structuredClone(withDefaults(stored));
  const secret = change(settings);
  const secrets = tx.objectStore('secrets');
  await Promise.all([
    tx.objectStore('settings').put({ ...stored, trackers: settings.trackers, agents: settings.agents }, 'settings'),
    secret ? secrets.put(secret, id) : secret === '' && secrets.delete(id),
    tx.done,
  ]);
}

/** Without a key, the present one is kept, unless it belongs to another server. */
export function saveTracker(name: TrackerName, { key, ...settings }: TypedTracker): Promise<void> {
  return saveWithSecret(`tracker|${name}`, ({ trackers }) => {
    const earlier = trackers[name];
    trackers[name] = settings;
    return earlier && new URL(earlier.url).origin === new URL(settings.url).origin ? key : (key ?? '');
  });
}

export function removeTracker(name: TrackerName): Promise<void> {
  return saveWithSecret(`tracker|${name}`, ({ trackers }) => {
    delete trackers[name];
    return '';
  });
}

export async function readAgentUrl(agent: Agent): Promise<string | undefined> {
  return (await database()).get('secrets', `agent|${agent}`);
}

/** The address is a secret, as a webhook's is, so the settings get only its host. Null removes it. */
export function saveAgentUrl(agent: Agent, url: string | null): Promise<void> {
  return saveWithSecret(`agent|${agent}`, ({ agents }) => {
    if (url) agents[agent] = new URL(url).host;
    else delete agents[agent];
    return url ?? '';
  });
}
