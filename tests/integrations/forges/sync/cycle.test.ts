// What the radar, the backlog and automatic debt checks share in one cycle.
import { describe, expect, it } from 'vitest';
import { database } from '@/lib/core/database/database';
import { changeSettings } from '@/lib/core/settings/store';
import { refetchPulls } from '@/lib/features/backlog/pull-records';
import { runBacklog } from '@/lib/features/backlog/run';
import { checkPushes } from '@/lib/features/debt/automatic';
import { findDueChecks } from '@/lib/features/debt/due-checks';
import { readDebtRecords } from '@/lib/features/debt/store';
import { startCycle } from '@/lib/integrations/forges/sync/cycle';
import { backlog, configure, FORGES, startBacklog } from '@/tests/features/backlog/support';
import { MINUTE, pass, radar, scanned } from '@/tests/support/forges';

const OLD = 30 * 24;

/** The repositories whose lists were asked for from their start, once for each request. */
const listingsIn = (requests) =>
  requests.flatMap(({ name, variables, url }) => {
    if (name === 'OpenPulls') return variables.ids;
    const isFirstPage = (url.searchParams.get('page') ?? '1') === '1' && !Number(url.searchParams.get('$skip'));
    return (isFirstPage && /([^/]+)\/(?:merge_requests|pullrequests)$/.exec(name.replace('GET /', ''))?.[1]) || [];
  });

/** The pull requests whose conversations were asked for, once for each request. */
const readsIn = (requests) =>
  requests.flatMap(({ name, variables }) =>
    name === 'Conversations' ? variables.ids : /\/(?:discussions|threads)$/.test(name) ? name : [],
  );

async function startAll(forgeName, settings) {
  const started = await startBacklog(forgeName);
  return {
    ...started,
    async turnAllOn() {
      await changeSettings(() => settings);
      await started.turnOn();
      await changeSettings(({ repositories: [repository] }) => ({
        debtOn: true,
        automaticDebt: [{ repository, since: Date.now(), explain: false }],
      }));
    },
    /** Runs a cycle in which a sweep is due, as the worker does, and gives its requests. */
    async runCycle(afterScan = () => {}) {
      pass(28 * MINUTE);
      started.forge.requests.length = 0;
      const cycle = startCycle();
      afterScan(await scanned({ cycle }));
      await Promise.all([runBacklog({ cycle }), checkPushes({ cycle })]);
      return started.forge.requests;
    },
  };
}

describe.each(FORGES)('on %s', (forgeName) => {
  it.each([
    ['the usual window', {}],
    ['the bare window', { countOlder: false }],
    ['no window', { windowDays: null }],
  ])('with %s, a cycle lists a repository once and reads a changed conversation once', async (_name, settings) => {
    const { open, turnAllOn, runCycle } = await startAll(forgeName, settings);
    const pulls = [open(2), open(OLD)];
    await turnAllOn();
    pass(MINUTE);
    for (const pull of pulls) pull.comment('noor', '@robin why is this cached?');

    const requests = await runCycle();
    expect(listingsIn(requests)).toHaveLength(1);
    expect([readsIn(requests).length, new Set(readsIn(requests)).size]).toEqual([2, 2]);
    const { rows, health } = await backlog();
    expect([rows.map(({ pull }) => pull.turn.of), health.complete]).toEqual([['author', 'author'], true]);
    expect(await readDebtRecords()).toHaveLength(2);
  });

  it('the backlog and debt checks share a listing where the radar only searches', async () => {
    const { open, turnAllOn, runCycle, stage } = await startAll(forgeName, {});
    open(OLD);
    await turnAllOn();
    await changeSettings(() => ({ involved: [stage.site] }));
    const requests = await runCycle(() => stage.simulator.requests.splice(0));
    expect(listingsIn(requests).length).toBeLessThanOrEqual(1);
    expect([(await backlog()).rows.length, (await readDebtRecords()).length]).toEqual([1, 1]);
  });

  it('a conversation stays until the last feature lets go of it', async () => {
    const { open, turnOn, runCycle } = await startAll(forgeName, {});
    open(2);
    await turnOn();
    const counts = async () =>
      Promise.all(['conversations', 'cacheEntries'].map(async (name) => (await database()).count(name)));
    await configure({ on: false });
    await runCycle();
    expect(await counts()).toEqual([1, 1]);
    await changeSettings(() => ({ repositories: [] }));
    await runCycle();
    expect(await counts()).toEqual([0, 0]);
  });
});

it('on GitHub, the pages past the window follow the scan, once, and their failure is not the radar’s', async () => {
  const { open, turnAllOn, runCycle, forge } = await startAll('github', {});
  for (let count = 0; count < 60; count++) open(OLD + count);
  await turnAllOn();
  const lists = () => forge.requests.flatMap(({ name }) => (name.endsWith('OpenPulls') ? name : []));
  await runCycle(() => expect(lists()).toEqual(['OpenPulls']));
  expect(lists()).toEqual(['OpenPulls', 'MoreOpenPulls']);
  expect([(await backlog()).rows.length, (await readDebtRecords()).length]).toEqual([60, 60]);

  forge.intercept = ({ name }) => (name === 'MoreOpenPulls' ? { status: 500, body: '' } : undefined);
  await runCycle();
  const { rows, health } = await backlog();
  expect([(await radar()).health.state, health.complete, rows.length]).toEqual(['complete', false, 60]);
  expect(await readDebtRecords()).toHaveLength(60);
});

it('on GitLab, a list that the scan cut short is read again from its start', async () => {
  const { open, turnAllOn, runCycle } = await startAll('gitlab', { countOlder: false });
  open(2);
  await turnAllOn();
  await configure({ on: false });
  for (let count = 0; count < 101; count++) open(OLD + count);
  await runCycle();
  expect(await readDebtRecords()).toHaveLength(102);
});

it('the radar does not read again a change that the backlog has read', async () => {
  const { open, turnOn, forge } = await startBacklog();
  const pull = open(3 * 24);
  const { rows, snapshot } = await turnOn();
  pass(MINUTE);
  pull.comment('noor', 'The build is green.');
  pass(MINUTE);
  await refetchPulls([rows[0].pull], snapshot);
  forge.requests.length = 0;
  pass(MINUTE);
  const { health, snapshot: after } = await scanned();
  expect([health.state, after.pulls[0].readAt, readsIn(forge.requests)]).toEqual(['complete', Date.now() - MINUTE, []]);
});

it('a job that starts long after its scan lists afresh', async () => {
  const { open, turnAllOn } = await startAll('github', { windowDays: null });
  open(2);
  await turnAllOn();
  const cycle = startCycle();
  await scanned({ cycle });
  pass(4 * MINUTE);
  open(0);
  expect(await findDueChecks(cycle)).toHaveLength(1);
});
