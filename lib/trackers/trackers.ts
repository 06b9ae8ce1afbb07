import browser from 'webextension-polyfill';
import { permissionFor } from '../addresses/servers';
import type { TagChange, Tracker, TrackerFault, TrackerName, TrackerSettings } from '../model/tracker';
import { readTracker } from '../store/trackers';
import { isAmong } from '../text/names';
import { openBacklogMd } from './backlog-md';
import { type Connection, connect } from './connection';
import { TrackerFailure } from './failure';
import { openJira } from './jira';
import { openLinear } from './linear';

const TRACKERS: Record<TrackerName, (connection: Connection, settings: TrackerSettings) => Tracker | Promise<Tracker>> =
  {
    linear: openLinear,
    jira: openJira,
    'backlog-md': openBacklogMd,
  };

/** Throws unless the server answers, and lists every tool that a review needs. */
export async function openTracker(name: TrackerName, signal?: AbortSignal): Promise<Tracker> {
  const { settings, key } = await readTracker(name);
  if (!settings) throw new TrackerFailure('not-set-up');
  if (!(await browser.permissions.contains(permissionFor(settings.url)))) throw new TrackerFailure('no-permission');
  const authorization = settings.email ? `Basic ${btoa(`${settings.email}:${key}`)}` : `Bearer ${key}`;
  const connection = await connect({ url: settings.url, key, authorization }, signal);
  try {
    return await TRACKERS[name](connection, settings);
  } catch (error) {
    await connection.close();
    throw error;
  }
}

/** Undefined if all is well. */
export async function tryTracker(name: TrackerName): Promise<TrackerFault | undefined> {
  try {
    await (await openTracker(name)).close();
    return undefined;
  } catch (error) {
    if (error instanceof TrackerFailure) return error.fault;
    throw error;
  }
}

/** Writes only what is not so already, and reads it back, since a tracker can drop a change without a word. */
export async function ensureTags(tracker: Tracker, id: string, { add, remove }: TagChange): Promise<void> {
  const lacking = (tags: string[]): TagChange => ({
    add: add.filter((tag) => !isAmong(tag, tags)),
    remove: tags.filter((tag) => isAmong(tag, remove)),
  });
  const issue = await tracker.readIssue(id);
  const change = lacking(issue.tags);
  if (!change.add.length && !change.remove.length) return;
  await tracker.changeTags(issue, change);
  const [dropped] = Object.values(lacking((await tracker.readIssue(id)).tags)).flat();
  if (dropped) throw new TrackerFailure('no-tag', dropped);
}

export async function ensureStatus(tracker: Tracker, id: string, status: string): Promise<void> {
  const issue = await tracker.readIssue(id);
  if (isAmong(issue.status, [status])) return;
  await tracker.setStatus(issue, status);
  if (!isAmong((await tracker.readIssue(id)).status, [status])) throw new TrackerFailure('no-status', status);
}
