import { expect, it } from 'vitest';
import { changeSettings } from '@/lib/core/settings/store';
import { listCommenters, withCorrection } from '@/lib/features/radar/report/commenters';
import { hasOutdatedHabits } from '@/lib/features/radar/report/habits';
import { MINUTE, numbersOf, pass, scanned, setUp, startGitHub } from '@/tests/support/forges';

const notice = (run) => `@you could you please fix the failing checks? The log is at https://ci.example/${run}`;

/** Each pull request has one notice from the account, which no pull request could show to be a template by itself. */
async function withNotices(author, count) {
  const { github } = await startGitHub();
  const open = (run) => {
    const pull = github.pull('sample/app', { author: 'you' });
    pull.comment(author, notice(run));
    return pull;
  };
  const pulls = Array.from({ length: count }, (_, run) => open(run));
  await setUp(github);
  return { pulls, open, first: await scanned() };
}

it('doubts a template from the first scan, and still does when most of its pull requests have closed', async () => {
  const { pulls, open, first } = await withNotices('helper', 5);
  expect(first).toMatchObject({ awaiting: [], badge: { text: '' } });
  expect(first.notSure.map(({ items }) => items[0].doubt)).toEqual(Array(5).fill('automation-template'));
  expect(listCommenters(first.snapshot)).toMatchObject([{ treatAs: 'automation', signs: ['template'] }]);
  // An idle scan has nothing to judge again.
  expect(first.snapshot.pulls.filter((pull) => hasOutdatedHabits(pull, first.snapshot))).toEqual([]);

  for (const pull of pulls.slice(1)) pull.state = 'CLOSED';
  pass(MINUTE);
  expect(numbersOf((await scanned()).notSure)).toEqual([1]);
  open(9);
  pass(MINUTE);
  const later = await scanned();
  expect([later.awaiting, numbersOf(later.notSure).sort()]).toEqual([[], [1, 6]]);
});

it('hides a named account once it has posted a template, unless the user says that it is a person', async () => {
  const { open, first } = await withNotices('sample-ci', 2);
  expect(first).toMatchObject({ awaiting: [], notSure: [{}, {}], badge: { text: '' } });
  expect(listCommenters(first.snapshot)).toMatchObject([{ treatAs: 'automation', signs: ['name'] }]);

  open(9);
  pass(MINUTE);
  const second = await scanned();
  expect(second).toMatchObject({ awaiting: [], notSure: [] });
  const [commenter] = listCommenters(second.snapshot);
  expect(commenter.signs).toEqual(['name', 'template']);

  await changeSettings(({ people }) => ({ people: withCorrection(people, commenter, 'person') }));
  expect(await scanned()).toMatchObject({ awaiting: [{}, {}, {}], notSure: [] });
});

it('empties "Not sure" of an account that the user confirms as automation', async () => {
  const { first } = await withNotices('greenrobot', 1);
  expect(first.notSure).toHaveLength(1);
  await changeSettings(({ people }) => ({
    people: withCorrection(people, listCommenters(first.snapshot)[0], 'automation'),
  }));
  const second = await scanned();
  expect(second).toMatchObject({ awaiting: [], notSure: [] });
  expect(listCommenters(second.snapshot)).toMatchObject([{ treatAs: 'automation', isChosen: true }]);
});
