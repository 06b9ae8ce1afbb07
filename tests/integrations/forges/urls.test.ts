import { describe, expect, it } from 'vitest';
import { originsOf } from '@/lib/integrations/forges/accounts/permissions';
import { parseOrganisation } from '@/lib/integrations/forges/github/urls';
import { FORGE_URLS, findLink, parsePullAddress, possibleSites } from '@/lib/integrations/forges/urls';

describe('a link to a line', () => {
  const path = 'app/%28shop%29/a%20b%23%3F%25%26%2B%C3%A9.ts';
  it.each([
    ['github', `/blob/0a1b/${path}#L7`],
    ['gitlab', `/-/blob/0a1b/${path}#L7`],
    ['azure-devops', `?path=/${path}&version=GC0a1b&line=7&lineEnd=8&lineStartColumn=1&lineEndColumn=1`],
  ])('on %s names the commit, and escapes the path', (forge, end) => {
    const repository = 'https://git.sample.test/shop/app';
    expect(FORGE_URLS[forge].fileUrl(repository, '0a1b', 'app/(shop)/a b#?%&+é.ts', 7)).toBe(repository + end);
  });
});

describe('a site', () => {
  it.each([
    ['github', ' WWW.GitHub.com/sample/app ', 'https://github.com', ['github.com', 'api.github.com']],
    ['github', 'api.sample.ghe.com', 'https://sample.ghe.com', ['sample.ghe.com', 'api.sample.ghe.com']],
    ['github', 'https://git.sample.test:8443/', 'https://git.sample.test:8443', ['git.sample.test']],
    ['azure-devops', 'Sample', 'https://dev.azure.com/sample', ['dev.azure.com']],
    [
      'azure-devops',
      'https://you@dev.azure.com/Sample/Shop/_git/app',
      'https://dev.azure.com/sample',
      ['dev.azure.com'],
    ],
    [
      'azure-devops',
      'sample.visualstudio.com/DefaultCollection',
      'https://dev.azure.com/sample',
      ['sample.visualstudio.com'],
    ],
    [
      'azure-devops',
      'tfs.sample.test:8080/tfs/Main Line/Shop',
      'https://tfs.sample.test:8080/tfs/main%20line',
      ['tfs.sample.test'],
    ],
    ['gitlab', 'gitlab.com/sample', 'https://gitlab.com', ['gitlab.com']],
    ['gitlab', 'git.sample.test/group/app/-/merge_requests/1', 'https://git.sample.test', ['git.sample.test']],
    ['gitlab', 'sample.test/gitlab/group/app', 'https://sample.test/gitlab', ['sample.test']],
    ['gitlab', 'sample-gitlab.com/gitlab/group', 'https://sample-gitlab.com/gitlab', ['sample-gitlab.com']],
  ])('of %s typed as %j is %s', (forge, typed, site, hosts) => {
    const [address] = possibleSites(forge, typed);
    expect([address.site, originsOf(address)]).toEqual([site, hosts.map((host) => `https://${host}/*`)]);
  });

  it.each([
    ['github', ''],
    ['github', 'sample-org'],
    ['azure-devops', 'https://tfs01/'],
    ['github', 'http://git.sample.test'],
    ['gitlab', 'https://*'],
    ['gitlab', 'my server'],
    ['azure-devops', 'dev.azure.com'],
    ['azure-devops', 'tfs.sample.test/tfs'],
  ])('of %s is not %j', (forge, typed) => expect(possibleSites(forge, typed)).toEqual([]));
});

describe.each([
  {
    forge: 'github',
    site: 'https://github.com',
    name: 'Sample/my.app',
    forms: [
      ' Sample/my.app/ ',
      'Sample/my.app#12',
      'github.com/Sample/my.app',
      'HTTPS://WWW.GITHUB.COM/Sample/my.app?tab=readme',
      'https://github.com/Sample/my.app/pull/12/files#r5',
      'https://user@github.com/Sample/my.app.git',
      'git@github.com:Sample/my.app.git',
      'ssh://git@ssh.github.com:443/Sample/my.app.git',
    ],
    others: [
      '',
      'sample',
      'sample/..',
      'sample/app/extra',
      'github.com/orgs/sample',
      'https://github.com.example.com/sample/app',
    ],
  },
  {
    forge: 'azure-devops',
    site: 'https://dev.azure.com/sample',
    name: 'Back Office/tax rules',
    forms: [
      'Back Office / tax rules',
      'Sample/Back Office/tax rules',
      'https://dev.azure.com/Sample/Back%20Office/_git/tax%20rules/pullrequest/4?_a=files',
      'https://sample@dev.azure.com/sample/Back Office/_git/tax rules',
      'https://sample.visualstudio.com/DefaultCollection/Back%20Office/_git/tax%20rules',
      'git@ssh.dev.azure.com:v3/sample/Back%20Office/tax%20rules',
    ],
    others: [
      '',
      'https://dev.azure.com/other/Shop/_git/app',
      'dev.azure.com/sample/_settings',
      'https://github.com/sample/app',
    ],
  },
  {
    forge: 'gitlab',
    site: 'https://sample.test/gitlab',
    name: 'group/sub/app',
    forms: [
      'group/sub/app!4',
      'https://sample.test/gitlab/group/sub/app/-/merge_requests/4/diffs',
      'git@sample.test:group/sub/app.git',
    ],
    others: ['', 'group', 'https://gitlab.com/group/app', 'group/../app'],
  },
])('a repository on $forge', ({ forge, site, name, forms, others }) => {
  it.each(forms)('is read from %j', (typed) => expect(FORGE_URLS[forge].parseRepository(typed, site)).toBe(name));
  it.each(others)('is not %j', (typed) => expect(FORGE_URLS[forge].parseRepository(typed, site)).toBeNull());
});

it('reads a whole project, and a repository that is named as its project', () => {
  const parse = (typed) => FORGE_URLS['azure-devops'].parseRepository(typed, 'https://dev.azure.com/sample');
  expect(
    ['Back Office', 'dev.azure.com/sample/Back%20Office/_boards', 'dev.azure.com/sample/_git/Shop'].map(parse),
  ).toEqual(['Back Office', 'Back Office', 'Shop/Shop']);
});

it.each([
  ['github', 'https://github.com/sample/app/pull/12', ['https://github.com/Sample/App/pull/12/changes/abc?w=1#r5']],
  [
    'gitlab',
    'https://gitlab.com/a/pull/12/-/merge_requests/12',
    ['https://gitlab.com/a/pull/12/-/merge_requests/12/diffs#note_5'],
  ],
  [
    'azure-devops',
    'https://dev.azure.com/sample/Shop/_git/Shop/pullrequest/12',
    [
      'https://dev.azure.com/Sample/_Git/shop/pullRequest/12?_a=files',
      'https://sample.visualstudio.com/Shop/_git/Shop/pullrequest/12',
    ],
  ],
  [
    'azure-devops',
    'https://tfs.test/tfs/main/Shop/_git/Shop/pullrequest/12',
    ['https://tfs.test/tfs/Main/_git/Shop/pullrequest/12'],
  ],
])('knows the pages of one pull request on %s: %s', (forge, url, pages) => {
  const { key } = parsePullAddress(url);
  for (const page of pages) expect(parsePullAddress(page)).toMatchObject({ forge, key, number: 12 });
  expect(parsePullAddress(url.replace(/12$/, '13')).key).not.toBe(key);
});

it.each([
  'sample/app/pulls',
  'sample/app/issues/12',
  'sample/app/pull/12x',
  'a/b/-/merge_requests/new',
  'a/b/_git/c/pullrequests',
  '%E0%A4%A',
])('takes %s for no pull request', (path) => expect(parsePullAddress(`https://sample.test/${path}`)).toBeNull());

it.each([
  [' @Sample ', 'Sample'],
  ['https://github.com/orgs/sample/people', 'sample'],
  ['Sample Inc', null],
])('reads the organisation in %j', (typed, name) => expect(parseOrganisation(typed, 'https://github.com')).toBe(name));

it.each([
  ['read', 'read', 'read_api'],
  ['reply', 'write', 'api'],
])('asks for no more than a token needs to %s, and leaves its owner to the user', (access, level, scope) => {
  expect(
    new URL(FORGE_URLS.gitlab.newTokenUrl({ site: 'https://gitlab.com' }, access)).searchParams.get('scopes'),
  ).toBe(scope);
  const { searchParams } = new URL(FORGE_URLS.github.newTokenUrl({ site: 'https://github.com' }, access));
  const { name, description, expires_in, ...rest } = Object.fromEntries(searchParams);
  expect(rest).toEqual({ pull_requests: level, contents: level, statuses: 'read' });
});

it.each([
  ['github.com/sample/app/pull/7#issuecomment-4', 'https://github.com/sample/app/pull/7#issuecomment-4'],
  [' see (www.github.com/sample/app/pull/7).', 'https://github.com/sample/app/pull/7'],
  [
    '<HTTP://git.sample.test:8443/group/app/-/merge_requests/2>',
    'https://git.sample.test:8443/group/app/-/merge_requests/2',
  ],
  ['dev.azure.com/sample/Shop/_git/app/pullrequest/3', 'https://dev.azure.com/sample/Shop/_git/app/pullrequest/3'],
  ['https://github.com/sample/app', 'https://github.com/sample/app'],
  ['feat/login PR:https://github.com/sample/app/pull/7!', 'https://github.com/sample/app/pull/7'],
  ['**<https://github.com/sample/app/pull/7|PR 7>**', 'https://github.com/sample/app/pull/7'],
  ['[sample/app#7](https://github.com/sample/app/pull/7):', 'https://github.com/sample/app/pull/7'],
  ['sample/app #7', undefined],
])('finds in %j the link %s', (pasted, link) => expect(findLink(pasted)).toBe(link));
