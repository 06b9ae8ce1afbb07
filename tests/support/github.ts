import { deleteDB } from 'idb';
import { onTestFinished, vi } from 'vitest';
import { addTyped } from '../../lib/accounts/repository-list';
import { signIn } from '../../lib/accounts/sign-in';
import { openReader } from '../../lib/forges/readers';
import { badgeOf } from '../../lib/report/badge';
import { healthOf } from '../../lib/report/health';
import { buildReport } from '../../lib/report/report';
import { scan } from '../../lib/scan/scan';
import { DATABASE_NAME } from '../../lib/store/database';
import { changeSettings } from '../../lib/store/settings';
import { readSnapshot } from '../../lib/store/snapshot';
import { GitHubSimulator } from '../simulators/github/index';
import { startNetwork } from '../simulators/network';

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;
export const NOW = Date.parse('2026-09-10T12:00:00Z');

/** A simulated GitHub behind `fetch`, an empty store and a clock that moves only when told, for one test. */
export async function startGitHub() {
  vi.useFakeTimers({ toFake: ['Date'], now: NOW });
  const github = new GitHubSimulator();
  const network = await startNetwork([github]);
  vi.stubGlobal('fetch', network.fetch);
  onTestFinished(async () => {
    vi.useRealTimers();
    await Promise.all([network.close(), deleteDB(DATABASE_NAME)]);
  });
  return { github, network };
}

export function pass(milliseconds) {
  vi.setSystemTime(Date.now() + milliseconds);
}

export function readerWith({ value }, more = {}) {
  return openReader({
    forge: 'github',
    host: 'github.com',
    organisation: null,
    expiresAt: null,
    token: value,
    ...more,
  });
}

/** Signs in and saves every repository of the simulator, as the settings page would. */
export async function setUp(github, { token = github.token('you'), organisation = null, ...settings } = {}) {
  const { value: account } = await signIn(token.value, organisation);
  const { repositories } = await addTyped(account, [], github.repositories.map(({ name }) => name).join(' '));
  await changeSettings(() => ({ repositories, ...settings }));
  return { account, token };
}

export async function radar() {
  const snapshot = await readSnapshot();
  const now = Date.now();
  return { ...buildReport(snapshot), snapshot, health: healthOf(snapshot, now), badge: badgeOf(snapshot, now) };
}

export async function scanned(options) {
  await scan(options);
  return radar();
}

export const numbersOf = (entries) => entries.map(({ pull }) => pull.number);
