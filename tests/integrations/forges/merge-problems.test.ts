import { expect, it } from 'vitest';
import { mergeProblems } from '@/lib/integrations/forges/merge-problems';
import { describeProblem } from '@/lib/integrations/forges/problem-strings';

const on = (name, cause, details) => ({
  cause,
  site: `https://${name}`,
  subject: { kind: 'account', name },
  ...details,
});
const causesOf = (problems, standsAlone) =>
  mergeProblems(problems, 0, standsAlone).map(({ problem, sites }) => describeProblem(problem, 0, sites).cause);

it('names each site once in the notice that they share', () => {
  const offline = ['a.test', 'b.test', 'a.test'].map((host) => on(host, 'offline'));
  expect(causesOf([...offline, on('c.test', 'overloaded'), on('d.test', 'overloaded')])).toEqual([
    'a.test and b.test cannot be reached.',
    'c.test and d.test are down or overloaded.',
  ]);
});

it.each([
  ['fixes', [on('a.test', 'offline'), on('b.test', 'offline', { note: 'certificate-not-sent' })]],
  ['links', ['a.test', 'b.test'].map((host) => on(host, 'signed-out', { link: `https://${host}` }))],
  ['subjects', [on('a.test', 'token-rejected'), on('b.test', 'token-rejected')]],
  ['buttons', [on('a.test', 'permission-missing'), on('b.test', 'permission-missing')], () => true],
])('keeps problems with their own %s apart', (_, problems, standsAlone = undefined) => {
  expect(causesOf(problems, standsAlone)).toHaveLength(2);
});
