import { connect, saveRepositories, untilScanned } from '@/tools/driver/radar';
import { expect, test } from './support/radar';
import { expectAccessible } from './support/screens';

const ALL_CLEAR = /No (new )?human PR feedback/;

async function expectFailing(radar, cause, fix) {
  await radar.scan();
  const popup = await radar.openPopup();
  await expect(popup.getByRole('alert')).toContainText(cause);
  await expect(popup.getByRole('alert')).toContainText(fix);
  await expect(popup.getByText(ALL_CLEAR)).toHaveCount(0);
  expect(await radar.badge()).toMatch(/!$/);
  return popup;
}

test('a wrong token', async ({ github, radar }) => {
  const { settings } = radar;
  await connect(settings, { token: 'my password' });
  await expect(settings.getByRole('alert')).toContainText('That is not a token. Copy it again');
  await connect(settings, { token: 'ghp_sampleThatNobodyEverIssued00000000000' });
  await expect(settings.getByRole('alert')).toContainText(/does not accept the token.*Create a new one/);

  github.repository('sample/app');
  await radar.setUp();
  github.tokens.length = 0;
  await expectFailing(radar, 'github.com does not accept the token.', 'Create a new one');
});

test('an expired token, and its replacement', async ({ github, radar }) => {
  github.pull('sample/app', { author: 'you' }).comment('kim', 'Why?');
  const token = github.token('you', { expiresAt: Date.now() + 3_600_000 });
  await radar.setUp(undefined, token);
  token.expiresAt = 0;
  await (await radar.worker()).evaluate(() => {
    const now = Date.now;
    Date.now = () => now() + 2 * 3_600_000;
  });
  const popup = await expectFailing(
    radar,
    /Your token for github\.com expired on \d+ \w+/,
    'Create a new one and replace it.',
  );
  await expect(popup.locator('.item')).toContainText('Stale');

  await radar.settings.getByRole('button', { name: 'Replace token' }).click();
  await radar.settings.getByLabel('Token', { exact: true }).fill(github.token('you').value);
  await radar.settings.getByRole('button', { name: 'Connect', exact: true }).click();
  await expect(popup.getByRole('alert')).toHaveCount(0);
  await expect.poll(radar.badge).toBe('1');
});

test('an organisation behind SSO', async ({ github, radar }) => {
  const { settings } = radar;
  github.organisation('open', { members: ['you'] });
  github.organisation('guarded', { members: ['you'], sso: true });
  github.repository('guarded/app', { private: true });
  const token = github.token('you');
  await connect(settings, { token: token.value });
  const organisations = settings.getByRole('list', { name: 'Organisations' });
  await expect(organisations).toContainText('Can read the private repositories of open and you.');
  await expect(organisations.getByRole('alert')).toContainText('guarded is behind single sign-on');
  await expect(organisations.getByRole('link')).toHaveAttribute('href', /^https:\/\/github\.com\/orgs\/guarded\/sso\?/);

  token.ssoAuthorised.push('guarded');
  await settings.getByRole('button', { name: 'Check again' }).click();
  await expect(organisations).toContainText('of guarded, open and you.');
  await saveRepositories(settings, ['guarded/app']);
  await untilScanned(settings);

  token.ssoAuthorised.length = 0;
  const popup = await expectFailing(radar, 'guarded/app is behind single sign-on', 'Authorise the token');
  await expect(popup.getByRole('link', { name: 'Authorise the token' })).toBeVisible();
});

test('an organisation that has not approved the token', async ({ github, radar }) => {
  const { settings } = radar;
  github.organisation('guarded', { members: ['you'] });
  github.repository('guarded/app', { private: true });
  await settings.getByLabel('Organisation', { exact: true }).fill('guarded');
  await expect(settings.getByRole('link', { name: /Create a read-only token/ })).not.toHaveAttribute('href', /guarded/);
  await expect(settings.getByRole('list', { name: 'What to choose on GitHub' }).getByRole('listitem')).toHaveText([
    /^Resource owner: choose guarded\./,
    /^Repository access/,
    /^Permissions: add Pull requests.*Members/,
  ]);
  await expectAccessible(settings, 'token-steps');
  await connect(settings, {
    token: github.token('you', { scopes: null, owner: 'guarded', approved: false }).value,
    organisation: 'guarded',
  });
  await expect(settings.getByRole('alert')).toContainText(
    'made for your personal account, or guarded has not approved it.',
  );
  await expect(settings.getByRole('link', { name: 'Your tokens' })).toBeVisible();
  await expectAccessible(settings, 'token-not-approved');

  await settings.getByRole('radio', { name: /Wherever I am involved/ }).check();
  await settings.getByRole('button', { name: 'Save and scan' }).click();
  await expect.poll(radar.badge).toBe('!');
  await settings.getByRole('button', { name: 'Step 2' }).click();
  await settings.getByRole('button', { name: 'Skip guarded' }).click();
  await settings.getByRole('button', { name: 'Skip you' }).click();
  await expect.poll(radar.badge).toBe('');
});

test('a repository that does not exist', async ({ github, radar }) => {
  const { settings } = radar;
  github.repository('sample/app');
  await connect(settings, { token: github.token('you').value });
  await saveRepositories(settings, ['https://github.com/SAMPLE/App/pull/4', 'sample/typo']);
  await expect(settings.getByRole('alert')).toContainText(
    'sample/typo does not exist, or the token cannot see it. Check the name.',
  );
  await expect(settings.getByLabel('Add repositories')).toHaveValue('sample/typo');
  await expect(settings.getByRole('checkbox', { name: 'sample/app' })).toBeChecked();

  await settings.getByRole('button', { name: 'Step 3' }).click();
  await untilScanned(settings);
  github.repositories.length = 0;
  await expectFailing(radar, 'sample/app does not exist', 'If it is gone, remove it.');
});

test('no network', async ({ github, network, radar }) => {
  github.repository('sample/app');
  network.offline = true;
  await connect(radar.settings, { token: github.token('you').value });
  await expect(radar.settings.getByRole('alert')).toContainText('github.com cannot be reached. Check your network');
  network.offline = false;
  await radar.setUp();

  network.offline = true;
  const popup = await expectFailing(radar, 'github.com cannot be reached.', 'Check your network');
  network.offline = false;
  await popup.getByRole('button', { name: 'Scan now' }).click();
  await expect(popup.getByText(ALL_CLEAR)).toBeVisible();
});

test('sites that are offline together share one notice', async ({ forges: { github, gitlab }, network, radar }) => {
  github.pull('sample/app', { author: 'you' }).thread('kim', 'Why twice?');
  gitlab.pull('sample/api', { author: 'you' });
  await radar.setUp();
  await radar.add({ forge: 'gitlab', token: gitlab.token('you').value }, 'gitlab.com', ['sample/api']);
  network.offline = true;
  await radar.scan();
  const popup = await radar.openPopup();
  await expect(popup.getByRole('alert')).toHaveText([/^git\w+\.com and git\w+\.com cannot be reached/]);
  await expectAccessible(popup, 'popup-offline');
});
