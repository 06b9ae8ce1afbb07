import { expect, it } from 'vitest';
import { newTokenUrl, parseOrganisation, parsePullAddress, parseRepository } from '../../lib/addresses/github';

it.each([
  'Sample/my.app',
  ' Sample/my.app/ ',
  'Sample/my.app#12',
  'github.com/Sample/my.app',
  'HTTPS://WWW.GITHUB.COM/Sample/my.app?tab=readme',
  'https://github.com/Sample/my.app/pull/12/files#r5',
  'https://user@github.com/Sample/my.app.git',
  'git@github.com:Sample/my.app.git',
  'ssh://git@ssh.github.com:443/Sample/my.app.git',
])('reads the repository in %j', (typed) => expect(parseRepository(typed)).toBe('Sample/my.app'));

it.each([
  '',
  'sample',
  'sample/..',
  'sample/app/extra',
  'sample/app"',
  'https://github.com/orgs/sample',
  'https://example.com/sample/app',
  'https://github.com.example.com/sample/app',
])('finds none in %j', (typed) => expect(parseRepository(typed)).toBeNull());

it.each([
  [' @Sample ', 'Sample'],
  ['https://github.com/orgs/sample/people', 'sample'],
  ['github.com/sample/app', 'sample'],
  ['Sample Inc', null],
])('reads the organisation in %j', (typed, name) => expect(parseOrganisation(typed)).toBe(name));

it('knows the pages of a pull request, and no others', () => {
  const address = { host: 'github.com', repository: 'sample/app', number: 12 };
  for (const rest of ['', '/changes/abc', '?overview=true', '#r5']) {
    expect(parsePullAddress(`https://github.com/sample/app/pull/12${rest}`)).toEqual(address);
  }
  for (const path of ['pulls', 'issues/12', 'pull/12x', 'pull/new/branch']) {
    expect(parsePullAddress(`https://github.com/sample/app/${path}`)).toBeNull();
  }
});

it('asks for read access only, and for members only of an organisation', () => {
  const asked = (organisation) => Object.fromEntries(new URL(newTokenUrl('github.com', organisation)).searchParams);
  expect(asked('sample')).toMatchObject({ target_name: 'sample', pull_requests: 'read', members: 'read' });
  expect(Object.values(asked('sample'))).not.toContain('write');
  expect(asked(null)).not.toHaveProperty('members');
});
