import { expect, it, onTestFinished, vi } from 'vitest';
import { DATABASE_NAME } from '@/lib/core/database/database';
import { readJobState } from '@/lib/core/database/job-state';
import { MIGRATIONS } from '@/lib/core/database/migrations';
import { readOutbox } from '@/lib/core/outbox/store';
import { stepsOf } from '@/lib/features/ai-review/rules/steps';
import { readReviews, stepRecordsOf } from '@/lib/features/ai-review/store';
import { readBacklog } from '@/lib/features/backlog/state';
import { readDebtRecords, readExplanations } from '@/lib/features/debt/store';
import { readAlertRecords } from '@/lib/features/radar/alerts/store';
import { saveDraft } from '@/lib/features/radar/replies/store';
import { buildReport, onlyNew } from '@/lib/features/radar/report/report';
import { updateCache } from '@/lib/features/radar/store/cache';
import { readLedger } from '@/lib/features/radar/store/ledger';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import { readCredential } from '@/lib/integrations/forges/accounts/store';
import { readSpending } from '@/lib/integrations/llm/spending';
import { readAgentUrl, readTracker } from '@/lib/integrations/trackers/store';
import { DAY, NOW, pass, scanned, startGitHub } from '@/tests/support/forges';
import { dumpDatabase, restoreDatabase } from '@/tests/support/stored';
import versionOne from './fixtures/version-1.json';
import versionTwo from './fixtures/version-2.json';
import versionThree from './fixtures/version-3.json';
import versionFour from './fixtures/version-4.json';
import versionFive from './fixtures/version-5.json';
import versionSeven from './fixtures/version-7.json';

const stored = (store) => versionOne.stores[store].records.map(({ value }) => value);

it('opens what version 1 stored, whole', async () => {
  await restoreDatabase(versionOne);
  const snapshot = await readSnapshot();
  expect(snapshot.settings).toMatchObject(stored('settings')[0]);
  expect(snapshot.accounts).toEqual(
    expect.arrayContaining(stored('accounts').map((account) => expect.objectContaining(account))),
  );
  const credentials = await Promise.all(stored('accounts').map(readCredential));
  expect(credentials.map(({ token }) => token)).toEqual(stored('secrets'));

  const ledger = await readLedger(stored('ledger').map(({ key }) => key));
  expect([...ledger.values()]).toEqual(stored('ledger'));
  const { awaiting } = buildReport(snapshot, Date.now());
  expect([awaiting.length, onlyNew(awaiting, ledger).length]).toEqual([2, 1]);
});

it('opens what version 2 stored, whole', async () => {
  await restoreDatabase(versionTwo);
  const values = (store) => versionTwo.stores[store].records.map(({ value }) => value);
  const snapshot = await readSnapshot();
  expect(snapshot.settings).toMatchObject(values('settings')[0]);
  expect([snapshot.triage, await readAlertRecords(values('alerts').map(({ key }) => key)), await readOutbox()]).toEqual(
    ['triage', 'alerts', 'outbox'].map(values),
  );
  expect(await readJobState('digest')).toEqual(values('bookmarks')[1]);
  const { awaiting, hidden } = buildReport(snapshot, snapshot.scan.startedAt);
  expect([awaiting.length, hidden.length]).toEqual([0, 2]);
});

it('opens what version 3 stored, whole', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: versionThree.stores.scan.records[0].value.startedAt });
  onTestFinished(() => vi.useRealTimers());
  await restoreDatabase(versionThree);
  const values = (store) => versionThree.stores[store].records.map(({ value }) => value);
  const { snapshot, rows } = await readBacklog();
  expect(snapshot.settings).toMatchObject(values('settings')[0]);
  expect(snapshot.histories).toEqual(values('nudges'));
  expect(snapshot.outbox).toEqual(expect.arrayContaining(values('outbox')));
  expect(Object.keys(snapshot.nudgedAt)).toHaveLength(1);
  expect(await readDebtRecords()).toMatchObject([{ attempt: { gate: 'FAIL' } }]);
  expect(await readExplanations(values('explanations').map(({ key }) => key))).toMatchObject([{ fix: 'Await it.' }]);
  expect(await readSpending()).toMatchObject({ inputTokens: 900 });
  expect(rows.map(({ pinned, history, failedDeliveries }) => [pinned, history.count, failedDeliveries.length])).toEqual(
    [
      [true, 1, 0],
      [false, 0, 1],
    ],
  );
});

it('opens what version 4 stored, whole', async () => {
  await restoreDatabase(versionFour);
  const values = (store) => versionFour.stores[store].records.map(({ value }) => value);
  const reviews = await readReviews();
  expect([(await readSnapshot()).settings, reviews]).toMatchObject([values('settings')[0], values('reviews')]);
  expect([(await readTracker('linear')).key, await readAgentUrl('init-architect')]).toEqual([
    'lin_api_sample_key',
    expect.stringContaining('agents.sample.test/architect'),
  ]);
  const sends = stepRecordsOf(reviews[0], await readOutbox());
  const states = (await stepsOf(reviews[0], (await readSnapshot()).settings.trackers)).map(
    ({ name }) => sends.find(({ about }) => about.step === name)?.state,
  );
  expect(states).toEqual(['confirmed', 'unknown', ...Array(5)]);
});

it('opens what version 5 stored, whole, and keeps what it listed when that leaves the window', async () => {
  const { github } = await startGitHub();
  github.pull('sample/app', { author: 'kim', createdAt: NOW - 6 * DAY }).comment('kim', 'Sammy, is the limit right?');
  github.pull('sample/app', { author: 'you', createdAt: NOW - 6 * DAY }).comment('kim', 'Why is this needed?');
  github.token('you');
  await restoreDatabase(versionFive);
  expect(await readSnapshot()).toMatchObject({ followed: [] });
  const { bookmarks: _bookmarks, ...stores } = versionFive.stores;
  expect((await dumpDatabase(DATABASE_NAME)).stores).toMatchObject(stores);
  expect(await readJobState('digest')).toEqual(versionFive.stores.bookmarks.records[1].value);

  pass(10 * DAY);
  expect(await scanned()).toMatchObject({ health: { state: 'complete' }, older: [{}], stillDue: [{}], hidden: [{}] });
  pass(10 * DAY);
  expect((await scanned()).badge.text).toBe('2');
});

it('opens what version 7 stored, whole, and takes a draft', async () => {
  await restoreDatabase(versionSeven);
  const snapshot = await readSnapshot();
  expect((await dumpDatabase(DATABASE_NAME)).stores).toMatchObject(versionSeven.stores);
  const { awaiting, hidden } = buildReport(snapshot, snapshot.scan.startedAt);
  expect([awaiting.length, hidden.length]).toEqual([1, 1]);
  const [{ key, commentId, url }] = awaiting[0].items;
  await saveDraft({ key, commentId, url, text: 'Because', at: 1 });
  expect((await readSnapshot()).drafts).toMatchObject([{ key, text: 'Because' }]);
});

it('keeps the buttons that version 4 showed on pull requests, and shows none from version 5 on', async () => {
  const buttonsIn = async (dump) => {
    await restoreDatabase(dump);
    const { debtButton, reviewButton } = (await readSnapshot()).settings;
    return [debtButton, reviewButton];
  };
  const withoutReview = structuredClone(versionFour);
  withoutReview.stores.settings.records[0].value.reviewButton = false;
  expect(await buttonsIn(versionFour)).toEqual([true, true]);
  expect(await buttonsIn(withoutReview)).toEqual([true, false]);
  // Version 5 has the same stores.
  expect(await buttonsIn({ ...versionFour, version: 5 })).toEqual([false, false]);
});

it('refuses data of a newer version, and leaves it as it is', async () => {
  const newer = { ...versionOne, version: MIGRATIONS.length + 1 };
  await restoreDatabase(newer);
  await expect(readSnapshot()).rejects.toThrow(/newer version.*Update the extension/);
  expect(await dumpDatabase(DATABASE_NAME)).toEqual(newer);
});

it('names a disk that is too full to open the database on, and opens it once there is room', async () => {
  vi.spyOn(indexedDB, 'open').mockImplementationOnce(() => {
    const request = new IDBOpenDBRequest();
    Object.assign(request, { readyState: 'done', error: new DOMException('Full disk', 'QuotaExceededError') });
    vi.spyOn(request, 'addEventListener').mockImplementation(
      (type, listener) => type === 'error' && queueMicrotask(listener),
    );
    return request;
  });
  await expect(readSnapshot()).rejects.toThrow(/disk is full. Free some space/);
  expect((await readSnapshot()).accounts).toEqual([]);
});

it('does not let a slow read undo a later one', async () => {
  await restoreDatabase(versionOne);
  const [[pull], [judged]] = [stored('conversations'), stored('verdicts')];
  await updateCache([{ pull, judged: { ...judged, title: 'Earlier', readAt: judged.readAt - 1 }, standings: [] }]);
  expect((await readSnapshot()).pulls[0].title).toBe(judged.title);
});
