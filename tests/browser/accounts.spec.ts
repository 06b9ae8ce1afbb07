import { BLOCKING } from '@/tests/support/blocking';
import { connect, openSection, readReport, saveRepositories, untilScanned } from '@/tools/driver/radar';
import { expect, itemsIn, marksOn, test } from './support/radar';

const AZURE = 'dev.azure.com/sample-org';
const hoursAgo = (hours) => Date.now() - hours * 3_600_000;

async function addAll({ azure, gitlab, github }, radar) {
  await radar.setUp(github.repositories.map(({ name }) => name));
  const projects = [...new Set(azure.repositories.map(({ project }) => project.name))];
  await radar.add({ forge: 'azure-devops', address: AZURE, token: azure.token('you').value }, AZURE, projects);
  await radar.add(
    { forge: 'gitlab', token: gitlab.token('you').value },
    'gitlab.com',
    gitlab.projects.map(({ path }) => path),
  );
}

async function shown(radar) {
  const popup = await radar.openPopup();
  const titles = (await readReport(popup)).groups.map(({ pulls }) => pulls.map(({ title }) => title));
  const stale = await popup.locator('.item', { hasText: 'Stale' }).locator('.pull-name').allTextContents();
  return { popup, titles, stale };
}

test('three forges give one report, and one that fails or is paused leaves the others current', async ({
  forges,
  radar,
}) => {
  const { github, azure, gitlab } = forges;
  const hub = github.pull('sample/app', { author: 'you', title: 'GitHub, 2 hours' });
  const question = hub.thread('kim', 'Why?', { createdAt: hoursAgo(2) });
  azure.pull('Back Office/app', { author: 'you', title: 'Azure, 5 hours' }).thread('Kim', 'Why?', { at: hoursAgo(5) });
  gitlab.pull('group/app', { author: 'you', title: 'GitLab, 3 hours' }).thread('kim', 'Why?', { at: hoursAgo(3) });
  gitlab
    .pull('group/app', { author: 'you', title: 'GitLab, blocking' })
    .thread('kim', "Why? I can't go on until you say.");
  await addAll(forges, radar);
  expect(await shown(radar)).toMatchObject({
    titles: [['GitLab, blocking'], ['Azure, 5 hours', 'GitLab, 3 hours', 'GitHub, 2 hours']],
    stale: [],
  });

  azure.tokens.clear();
  question.resolved = true;
  gitlab.pull('group/app', { author: 'you', title: 'GitLab, just now' }).thread('kim', 'When?');
  await radar.scan();
  const { popup, ...failing } = await shown(radar);
  expect(failing).toEqual({
    titles: [['GitLab, blocking'], ['Azure, 5 hours', 'GitLab, 3 hours', 'GitLab, just now']],
    stale: ['Azure, 5 hours'],
  });
  await expect(popup.getByRole('alert')).toContainText(`${AZURE} does not accept the token.`);
  expect(await radar.badge()).toBe('4!');

  await radar.settings.getByRole('region', { name: AZURE }).getByRole('button', { name: 'Pause' }).click();
  await expect.poll(radar.badge).toBe('4');
  await expect(popup.getByText(`${AZURE} is paused.`)).toBeVisible();
  await expect(popup.getByRole('alert')).toHaveCount(0);
});

// One scan of all the cases would use up the radar's share of Azure DevOps' rate limit, and wait for the next.
for (const half of [0, 1])
  test(`blocking and its near misses on each forge, part ${half + 1}`, async ({ forges, radar }) => {
    const cases = BLOCKING.filter((_, index) => index % 2 === half);
    const urls = cases.map(([forge, , , , arrange], index) => arrange(forges[forge], `case${index}`).url);
    await addAll(forges, radar);
    const items = await itemsIn(await radar.openPopup());
    for (const [index, [forge, name, priority, why]] of cases.entries()) {
      const expected = priority === 'none' ? [] : [{ high: priority === 'blocking', why: expect.stringMatching(why) }];
      expect(
        items.filter(({ pull }) => pull === urls[index]),
        `${forge}, ${name}`,
      ).toMatchObject(expected);
    }
  });

test('a host is asked for when its account is added, and again when the permission is taken away', async ({
  forges: { enterprise },
  radar,
}) => {
  const { settings } = radar;
  const origins = ['https://git.sample.test/*'];
  const allowed = () => settings.evaluate((wanted) => chrome.permissions.contains({ origins: wanted }), origins);
  enterprise.isOldServer = true;
  const pull = enterprise.pull('sample/app', { author: 'you' });
  pull.comment('kim', 'Why?');
  expect(await allowed()).toBe(false);
  await radar.add({ address: 'git.sample.test', token: enterprise.token('you').value }, 'git.sample.test', [pull.url]);
  expect([await allowed(), await radar.badge()]).toEqual([true, '1']);
  await expect(marksOn(await radar.open(pull.url))).toHaveCount(1);

  await settings.bringToFront();
  await settings.evaluate((unwanted) => chrome.permissions.remove({ origins: unwanted }), origins);
  await expect.poll(radar.badge).toBe('1!');
  const popup = await radar.openPopup();
  await expect(popup.getByRole('alert')).toContainText('The browser does not let the radar reach git.sample.test.');
  await popup.close();
  await settings.getByRole('button', { name: 'Allow access' }).click();
  await expect.poll(radar.badge).toBe('1');
  await expect(marksOn(await radar.open(pull.url))).toHaveCount(1);
});

test("only an account on the browser's sign-in sends cookies", async ({ forges: { azure }, radar }) => {
  const { settings } = radar;
  const pull = azure.pull('Shop/app', { author: 'you' });
  pull.thread('Kim', 'Why?');
  azure.signInPageStatus = 203;
  await connect(settings, { forge: 'azure-devops', address: 'sample-org' });
  await expect(settings.getByRole('alert')).toContainText(`This browser is not signed in to ${AZURE}.`);

  await (await radar.open(azure.base)).close();
  await connect(settings, { forge: 'azure-devops', address: AZURE });
  await expect(settings.getByRole('heading', { name: 'Choose what to scan' })).toBeFocused();
  await expect(settings.getByRole('heading', { name: AZURE })).toBeInViewport();
  await saveRepositories(settings, ['Shop'], AZURE);
  await untilScanned(settings);
  expect(await radar.badge()).toBe('1');
  expect(azure.requests.at(-1).headers).toMatchObject({ cookie: expect.any(String) });

  await openSection(settings, 'accounts');
  await settings.getByRole('button', { name: 'Change sign-in' }).click();
  await settings.getByRole('checkbox', { name: "Use my browser's sign-in" }).uncheck();
  await settings.getByLabel('Token', { exact: true }).fill(azure.token('you').value);
  await settings.getByRole('button', { name: 'Connect', exact: true }).click();
  await expect(settings.getByRole('button', { name: 'Replace token' })).toBeVisible();
  await radar.scan();
  expect(azure.requests.at(-1).headers).not.toHaveProperty('cookie');
  expect(await radar.badge()).toBe('1');
});

test('a ticked group fills "Via a team", and not the badge', async ({ forges: { azure }, radar }) => {
  const pull = azure.pull('Shop/app', { author: 'Kim' });
  pull.reviewer(azure.identity('Tax Team', 'vssgp').name);
  pull.thread('Kim', `${azure.mention('Tax Team')} which rate applies?`);
  await radar.add({ forge: 'azure-devops', address: AZURE, token: azure.token('you').value }, AZURE, ['Shop']);
  await radar.settings.getByRole('checkbox', { name: 'Tax Team' }).click();

  const popup = await radar.openPopup();
  await popup.getByRole('button', { name: 'Via a team 1' }).click();
  await popup.keyboard.press('j');
  await expect(popup.getByText('Kim asks Tax Team for an answer.')).toBeVisible();
  await expect.poll(radar.badge).toBe('');
});

test('an address that is not HTTPS is refused before anything is sent', async ({ forges: { gitlab }, radar }) => {
  await connect(radar.settings, { forge: 'gitlab', address: 'http://gitlab.com', token: gitlab.token('you').value });
  await expect(radar.settings.getByRole('alert')).toContainText('That is not an HTTPS address of GitLab.');
  expect(gitlab.requests).toEqual([]);
});
