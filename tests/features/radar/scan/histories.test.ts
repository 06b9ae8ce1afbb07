// Random histories with random faults. `HISTORIES=10000 npx vitest run histories` plays more of them.
import fc from 'fast-check';
import { deleteDB } from 'idb';
import { expect, it, vi } from 'vitest';
import { exportBackup, importFile } from '@/entrypoints/options/backup';
import { DATABASE_NAME, database } from '@/lib/core/database/database';
import { raiseAlerts } from '@/lib/features/radar/alerts/run';
import { loadNgram } from '@/lib/features/radar/encoder/weights';
import { judge } from '@/lib/features/radar/engine/judge';
import { viewerContextOn } from '@/lib/features/radar/engine/viewer-context';
import { allAwaiting, awaitingIn } from '@/lib/features/radar/report/report';
import { signIn } from '@/lib/integrations/forges/accounts/sign-in';
import { deleteAllData } from '@/tests/core/backup/user-data';
import browser, { resetBrowser } from '@/tests/support/browser';
import { FAULTS, FAULTS_OF_ANY_FORGE, fillDisk, hurryHangs, unreliable } from '@/tests/support/faults';
import {
  DAY,
  HOUR,
  MINUTE,
  NOW,
  pass,
  radar,
  readAt,
  readerOf,
  scanned,
  setUp,
  signInTo,
  start,
} from '@/tests/support/forges';
import { allowDeath, scanForSteps } from '@/tests/support/mortal';
import { STAGES } from '@/tools/simulators/stages';

const HISTORIES = Number(process.env.HISTORIES ?? 200);
const SEED = Number(process.env.SEED ?? 1);

const SAYINGS = [
  (name) => `@you why is ${name} needed?`,
  // No search finds this one, so past the window only the radar's own record does.
  (name) => `Sammy, why is ${name} needed?`,
  (name) => `Please rename ${name}.`,
  (name) => `@you I am blocked until you confirm ${name}. Can you?`,
  (name) => `Done, ${name} is gone.`,
  (name) => `Never mind about ${name}.`,
];

/** What people do. `pick` chooses among what the pull request has. */
const ACTIONS = {
  comment: ({ pull, comments }, { who, body }) => comments.push(pull.comment(who, body)),
  thread({ pull, threads, comments }, { who, body }) {
    threads.push(pull.openThread('src/sample.ts'));
    comments.push(threads.at(-1).reply(who, body));
  },
  reply: ({ threads, comments }, { who, body, pick }) => comments.push(pick(threads).reply(who, body)),
  edit: ({ comments }, { body, pick }) => pick(comments).edit(body),
  delete: ({ comments }, { pick }) => pick(comments).remove(),
  resolve: ({ threads }, { pick }) => pick(threads).setResolved(true),
  reopen: ({ threads }, { pick }) => pick(threads).setResolved(false),
  vote: ({ pull }, { who, pick }) => pull.vote(who, pick([true, false])),
  close({ pull, listed }) {
    pull.setOpen(false);
    listed.clear();
  },
  revive: ({ pull }) => pull.setOpen(true),
};

const action = fc.record({
  name: fc.constantFrom(...Object.keys(ACTIONS)),
  on: fc.nat(2),
  who: fc.constantFrom('kim', 'alex', 'you'),
  saying: fc.nat(SAYINGS.length - 1),
  choice: fc.nat(20),
});

const mishapOn = (forge) =>
  fc.oneof(
    { weight: 3, arbitrary: fc.constant({}) },
    {
      weight: 4,
      arbitrary: fc.record({
        fault: fc.constantFrom(...Object.keys(forge === 'github' ? FAULTS : FAULTS_OF_ANY_FORGE)),
        from: fc.nat(forge === 'github' ? 1 : 7),
        times: fc.constantFrom(1, 2, Infinity),
      }),
    },
    { weight: 2, arbitrary: fc.record({ killedAfter: fc.nat(forge === 'github' ? 3 : 15) }) },
    { weight: 1, arbitrary: fc.constantFrom({ diskIsFull: true }, { offline: true }, { killedBeforeAlerts: true }) },
  );

/** A history is a row of these: people act, time passes, and a scan runs, perhaps by a wrong clock or after a restore. */
const roundOn = (forge) =>
  fc.record({
    actions: fc.array(action, { maxLength: 3 }),
    wait: fc.constantFrom(3 * MINUTE, 3 * MINUTE, 3 * MINUTE, 1000, 8 * HOUR, 2 * DAY, 8 * DAY),
    clockError: fc.constantFrom(0, 0, 0, 0, 0, 0, -3 * HOUR, 3 * HOUR, 9 * DAY),
    isRestored: fc.constantFrom(false, false, false, false, false, true),
    mishap: mishapOn(forge),
  });

/** Whether a scan is complete without this answer: it only sets a priority, a hint or a token's expiry, or its batch is halved. */
function isDispensable({ url, body }, fault) {
  // Of GitHub's answer here, only the headers are used.
  if (url.href === 'https://api.github.com/user') return true;
  // In doubt, a project is taken not to be archived.
  if (/\/projects(?:\/\d+)?$/.test(url.pathname)) return true;
  if (/\/(?:evaluations|approvals|approval_state|draft_notes|personal_access_tokens\/self)$/.test(url.pathname))
    return true;
  const { ids, q1 } = body ? (JSON.parse(body).variables ?? {}) : {};
  return fault.endsWith('time-out') && (ids?.length > 1 || q1 !== undefined);
}

/** Runs a scan through its mishap, and says from the outside whether it was left incomplete. */
async function scanThrough(
  { fault, from, times, killedAfter = Infinity, diskIsFull, offline = false },
  front,
  network,
) {
  let [answers, lost] = [0, false];
  let opening = null;
  front.tamper = (reply, incoming) => {
    const place = answers++;
    // A scan that finds the clock wrong starts its listing over, and needs nothing of the first attempt.
    if (`${incoming.url} ${incoming.body}` === opening) lost = false;
    opening ??= `${incoming.url} ${incoming.body}`;
    if (!fault || place < from || place >= from + times) return undefined;
    lost ||= !isDispensable(incoming, fault);
    return FAULTS[fault](reply);
  };
  network.offline = offline;
  const freeDisk = diskIsFull && fillDisk();
  const writesBefore = diskIsFull && IDBObjectStore.prototype.put.mock;
  const died = await scanForSteps(killedAfter);
  const lostWrite = diskIsFull && writesBefore.contexts.some(({ name }) => name === 'verdicts');
  if (diskIsFull) freeDisk();
  [front.tamper, network.offline] = [null, false];
  return { died, isIncomplete: died || lost || lostWrite || answers === 0 };
}

/** Raises alerts, and checks that they tell of no more than what has never awaited at such a moment before. */
async function alertOnce(known) {
  browser.notifications.create.mockClear();
  await raiseAlerts();
  const told = browser.notifications.create.mock.calls
    .map(([url, { title }]) => (url.endsWith('dashboard.html') ? Number(/\d+/.exec(title)) : 1))
    .reduce((sum, count) => sum + count, 0);
  const items = allAwaiting(await radar()).flatMap((entry) => entry.items);
  const newsOf = ({ key, blocking }) => [key, ...(blocking ? [`${key} blocks`] : [])];
  expect(told, 'alerted twice').toBeLessThanOrEqual(
    items.filter((item) => newsOf(item).some((news) => !known.has(news))).length,
  );
  for (const news of items.flatMap(newsOf)) known.add(news);
  return told;
}

async function restoreInNewProfile(stage) {
  const backup = await exportBackup();
  await deleteAllData();
  expect((await importFile(new Blob([backup]))).refusal).toBeUndefined();
  await signIn(signInTo(stage.simulator));
}

/** Adds what is on the badge to what each pull request has had there. */
async function noteListed(pulls) {
  for (const { pull, items } of allAwaiting(await radar()))
    for (const { key } of items) pulls.find((each) => each.pull.url === pull.url).listed.add(key);
}

/** What awaits is taken from the forge directly, so that a pull request that the radar has lost is noticed. */
async function expectStillListed(pulls, stage, tally) {
  const report = await radar();
  const shown = allAwaiting(report).flatMap(({ items }) => items.map(({ key }) => key));
  for (const { pull, listed } of pulls) {
    const { value: current } = await readAt(readerOf(stage.simulator), pull);
    if (!current) continue;
    const context = viewerContextOn(current.repository.host, report.snapshot);
    const open = awaitingIn({ verdict: judge(current, context, await loadNgram(), { openOnly: true }) });
    for (const { key, askedAt, blocking } of open.filter((each) => listed.has(each.key))) {
      expect(shown, 'once listed, and lost').toContain(key);
      tally.keptPastTheWindow += Number(!blocking && askedAt < Date.now() - 7 * DAY);
    }
  }
}

async function state() {
  const { snapshot, badge, health } = await radar();
  const conversations = await (await database()).getAll('conversations');
  return {
    badge,
    health,
    stale: snapshot.scan.finished.stale,
    verdicts: snapshot.pulls.map(({ readAt, activeAt, ...judged }) => judged),
    conversations: conversations.map(({ fingerprint, ...conversation }) => conversation),
  };
}

async function play(rounds, stage, front, network, tally) {
  const pulls = ['you', 'kim', 'you'].map((author, index) => {
    const createdAt = NOW - 6 * DAY;
    const pull = stage.open(index ? 'sample/app' : 'sample/docs', { author, createdAt });
    const thread = pull.openThread('src/sample.ts');
    const comments = [
      thread.reply('alex', `${author === 'you' ? '@you' : 'Sammy,'} why is first${index} needed?`, createdAt + MINUTE),
    ];
    thread.setResolved(index !== rounds.length % 2);
    return { pull, threads: [thread], comments, listed: new Set() };
  });
  await setUp(stage.simulator, { typed: 'sample/app,sample/docs', nicknames: ['Sammy'] });

  const known = new Set();
  let said = 0;
  for (const { actions, wait, clockError, isRestored, mishap } of [
    { actions: [], wait: 0, clockError: 0, mishap: {} },
    ...rounds,
  ]) {
    for (const { name, on, who, saying, choice } of actions) {
      pass(100);
      ACTIONS[name](pulls[on], {
        who,
        body: SAYINGS[saying](`limit${++said}`),
        pick: (list) => list[choice % list.length],
      });
    }
    if (isRestored) await restoreInNewProfile(stage);
    pass(wait + clockError);
    network.clockError = clockError;
    const { died, isIncomplete } = await scanThrough(mishap, front, network);
    if (isIncomplete) {
      const { health, badge, awaiting } = await radar();
      expect(health.state, 'all clear after an incomplete scan').not.toBe('complete');
      expect(badge.text).not.toBe('');
      tally.incompleteWithNothingListed += Number(!awaiting.length);
    }
    tally.deaths += Number(died);
    if (!died && !mishap.killedBeforeAlerts) tally.alerts += await alertOnce(known);
    await noteListed(pulls);
    pass(-clockError);
    network.clockError = 0;
  }

  // The faults have stopped. Any pause ends within the hour, and any change is seen within 15 minutes.
  const recoverBy = Date.now() + 4 * HOUR;
  do {
    pass(3 * MINUTE);
    expect(Date.now(), 'never recovered').toBeLessThan(recoverBy);
  } while ((await scanned()).health.state !== 'complete');
  pass(12 * MINUTE);
  await scanned();
  await alertOnce(known);
  await expectStillListed(pulls, stage, tally);
  const incremental = await state();
  for (const store of ['conversations', 'verdicts', 'scan']) await (await database()).clear(store);
  await scanned();
  expect(incremental).toEqual(await state());
}

it.each(Object.keys(STAGES))(
  'on %s, scans end as a fresh one would, alert once, lose nothing that was listed, and give no false all clear',
  { timeout: 60_000 + HISTORIES * 500 },
  async (forge) => {
    const front = unreliable(STAGES[forge]().simulator);
    const network = await start(front);
    hurryHangs();
    allowDeath();
    const tally = { alerts: 0, deaths: 0, incompleteWithNothingListed: 0, keptPastTheWindow: 0 };
    const property = fc.asyncProperty(fc.array(roundOn(forge), { minLength: 3, maxLength: 10 }), async (rounds) => {
      await deleteDB(DATABASE_NAME);
      resetBrowser();
      vi.setSystemTime(NOW);
      const stage = STAGES[forge]();
      front.simulator = stage.simulator;
      await play(rounds, stage, front, network, tally);
    });
    await fc.assert(property, { seed: SEED, numRuns: Math.ceil(HISTORIES / 3) });
    // Histories in which none of these happened would prove nothing.
    for (const [name, count] of Object.entries(tally)) expect(count, name).toBeGreaterThan(0);
  },
);
