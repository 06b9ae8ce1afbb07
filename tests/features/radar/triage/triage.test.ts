import { deleteDB } from 'idb';
import { expect, it, onTestFinished } from 'vitest';
import { DATABASE_NAME } from '@/lib/core/database/database';
import { updateCache } from '@/lib/features/radar/store/cache';
import { nextMornings } from '@/lib/features/radar/triage/snooze';
import { changeTriage } from '@/lib/features/radar/triage/store';
import { hiddenBy, inverseOf, muteKeyOf } from '@/lib/features/radar/triage/triage';
import { saveAccount } from '@/lib/integrations/forges/accounts/store';
import { readUserData } from '@/tests/core/backup/user-data';
import { inline, pullWith, requestsOf } from '@/tests/support/conversation';

const pullSaying = (body) => pullWith([inline('kim', body)]);
const pull = pullSaying('Why is this twice?');
const [{ key, contentHash, wordingHash }] = requestsOf(pull);
const done = { key, contentHash, wordingHash, kind: 'done', at: 0 };
const mute = { key: muteKeyOf(pull), kind: 'muted', at: 0 };

it.each([
  [done, ' Why is  this twice?\r\n', true],
  [done, 'Why is this thrice?', false],
  [mute, 'Why is this thrice?', true],
  [{ ...done, kind: 'snoozed', until: 101 }, 'Why is this twice?', true],
  [{ ...done, kind: 'snoozed', until: 100 }, 'Why is this twice?', false],
])('%j hides %j: %s', (triage, body, hides) => {
  expect(Boolean(hiddenBy([triage], 100)(pull, requestsOf(pullSaying(body))[0]))).toBe(hides);
});

it('is undone to what it was before, and follows a rename', async () => {
  onTestFinished(() => deleteDB(DATABASE_NAME));
  await changeTriage([
    [key, done],
    [mute.key, mute],
  ]);
  const change = [
    [key, { ...done, kind: 'not-for-me' }],
    [`${key}|promise`, { ...done, key: `${key}|promise` }],
  ];
  const undo = inverseOf(change, (await readUserData()).triage);
  await changeTriage(change);
  await changeTriage(undo);
  expect((await readUserData()).triage).toEqual([mute, done]);

  await saveAccount({ id: 'sample', site: pull.repository.site }, 'token');
  for (const each of [pull, { ...pull, url: pull.url.replace('/app/', '/shop/') }])
    await updateCache([{ pull: each, judged: { ...each, readAt: 0 }, standings: [] }]);
  expect((await readUserData()).triage.map((each) => each.key)).toEqual(
    [mute.key, key].map((each) => each.replace('/app/', '/shop/')),
  );
});

it('offers tomorrow, and then working days', () => {
  const mornings = nextMornings(Date.parse('2026-09-11T22:00:00Z')).map((time) =>
    new Date(time).toISOString().slice(8, 16),
  );
  expect(mornings).toEqual([12, 14, 15, 16, 17, 18].map((day) => `${day}T09:00`));
});
