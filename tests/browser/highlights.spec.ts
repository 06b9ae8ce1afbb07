import { openAsContentScript } from './support/content-script';
import { expect, marksOn, test } from './support/radar';

test('steps through the marks, and drops one when its thread is resolved', async ({ github, radar }) => {
  const pull = github.pull('sample/app', { author: 'you' });
  pull.thread('kim', 'Why first?', { createdAt: Date.now() - 9000 });
  for (let n = 0; n < 20; n++) pull.comment('alex', `Build ${n} went through.`, { createdAt: Date.now() - 5000 });
  pull.review('kim', 'COMMENTED', 'Why last?');
  await radar.setUp();

  const page = await radar.open(pull.url);
  await expect(marksOn(page)).toHaveCount(2);
  await page.getByRole('button', { name: 'Previous request' }).click();
  await expect(page.getByText('2 of 2')).toBeVisible();
  await expect(page.getByText('Why last?').first()).toBeInViewport();
  await page.getByRole('button', { name: 'Next request' }).click();
  await expect(page.getByText('Why first?', { exact: true }).first()).toBeInViewport();
  await expect(page.getByText('1 of 2')).toBeVisible();

  await page.getByRole('button', { name: 'Resolve conversation' }).click();
  await expect(page.getByRole('button', { name: '1 awaiting you' })).toBeVisible({ timeout: 6000 });
  await expect(marksOn(page)).toHaveText([/Why last\?/]);
});

test('follows in-page navigation, and reads a page that is out of scope without reporting it', async ({
  github,
  radar,
}) => {
  github.repository('sample/app');
  github.pull('other/app', { author: 'you', title: 'First' }).comment('kim', 'Why one?');
  github.pull('other/app', { author: 'you', title: 'Second' }).comment('kim', 'Why two?');
  await radar.setUp(['sample/app']);

  const page = await radar.open('https://github.com/other/app');
  await page.evaluate(() => Object.assign(window, { sameLoad: true }));
  await page.getByRole('link', { name: 'First' }).click();
  await expect(marksOn(page)).toHaveText([/Why one\?/]);
  await page.getByRole('link', { name: 'other/app' }).click();
  await expect(page.getByRole('button', { name: /awaiting you/ })).toHaveCount(0);
  await page.getByRole('link', { name: 'Second' }).click();
  await expect(marksOn(page)).toHaveText([/Why two\?/]);
  expect(await page.evaluate(() => window.sameLoad)).toBe(true);
  await radar.scan();
  expect(await radar.badge()).toBe('');
});

test('does no work until its page is a pull request, with or without the Navigation API', async ({ github, radar }) => {
  github.pull('sample/app', { author: 'you', title: 'First' }).comment('kim', 'Why?');
  await radar.setUp();
  function recordWork() {
    if (location.hash === '#older-browser') window.navigation = undefined;
    window.work = new Set();
    for (const [owner, names] of [
      [window, ['setInterval', 'setTimeout', 'requestAnimationFrame', 'requestIdleCallback', 'postMessage', 'fetch']],
      [MutationObserver.prototype, ['observe']],
      [chrome.runtime, ['sendMessage', 'connect']],
    ]) {
      for (const name of names) {
        const real = owner[name];
        owner[name] = function (...details) {
          window.work.add(name);
          return real.apply(this, details);
        };
      }
    }
  }

  for (const hash of ['', '#older-browser']) {
    const { page, run } = await openAsContentScript(radar, `https://github.com/sample/app${hash}`, recordWork);
    const work = () => run(() => [...window.work]);
    await page.evaluate(() => history.pushState(null, '', '?page=2'));
    await page.getByRole('link', { name: 'First' }).hover();
    await radar.scan();
    expect(await work()).toEqual([]);

    await page.getByRole('link', { name: 'First' }).click();
    if (hash) await page.getByText('Why?').hover();
    await expect(marksOn(page), hash).toHaveCount(1);
    expect(await work()).toEqual(expect.arrayContaining(['observe', 'sendMessage']));
  }
});

test('says when the marks may be out of date', async ({ github, radar }) => {
  const pull = github.pull('sample/app', { author: 'you' });
  pull.comment('kim', 'Why?');
  await radar.setUp();
  github.tokens.length = 0;
  const page = await radar.open(pull.url);
  await expect(page.getByText(/may be out of date.*does not accept the token/)).toBeVisible();
  await expect(marksOn(page)).toHaveCount(1);
});

test('lists requests on a page of unknown markup, leaves it untouched, and goes to one on a click', async ({
  github,
  radar,
}) => {
  const pull = github.pull('sample/app', { author: 'you' });
  const link = `${pull.url}#issuecomment-${pull.comment('kim', 'Why <b>so</b> `<img src=x>`?').number}`;
  await radar.setUp();
  const body = '<main><p>Unknown markup</p><textarea></textarea></main>';
  const page = await radar.openSaved(`${pull.url}/files`, body);
  await page.getByRole('button', { name: '1 awaiting you' }).click();
  const row = page.getByRole('button', { name: 'Not shown here Why so <img src=x>?' });
  await expect(row).toBeVisible();
  expect(await page.locator('main').evaluate(({ outerHTML }) => outerHTML)).toBe(body);

  await page.getByRole('textbox').fill('An unsent draft');
  const opened = radar.context.waitForEvent('page');
  await row.click();
  await expect(await opened).toHaveURL(link);
  await expect(page.getByRole('textbox')).toHaveValue('An unsent draft');

  await page.bringToFront();
  await page.getByRole('textbox').clear();
  await row.click();
  await expect(page).toHaveURL(link);
  await expect(marksOn(page)).toHaveCount(1);
});

for (const [name, account, site, repository] of [
  [
    'Azure DevOps',
    { forge: 'azure-devops', address: 'dev.azure.com/sample-org' },
    'dev.azure.com/sample-org',
    'Back Office/app',
  ],
  [
    'visualstudio.com',
    { forge: 'azure-devops', address: 'sample-org.visualstudio.com' },
    'dev.azure.com/sample-org',
    'Back Office/app',
  ],
  ['GitLab', { forge: 'gitlab' }, 'gitlab.com', 'group/sub/app'],
]) {
  test(`on ${name}, marks follow the theme, a reply and a resolution`, async ({ forges, radar }) => {
    const forge = account.forge === 'gitlab' ? forges.gitlab : forges.azure;
    const pull = forge.pull(repository, { author: 'you' });
    for (const body of ['Why first?', 'Why second?']) pull.thread('kim', body, { path: 'a.ts' });
    await radar.add({ ...account, token: forge.token('you').value }, site, [repository]);

    const page = await radar.open(pull.url.replace(site, account.address ?? site));
    await expect(marksOn(page)).toHaveCount(2);
    const label = marksOn(page).first().getByText('Awaiting you');
    await expect(label).toHaveCSS('color', 'rgb(154, 103, 0)');
    await page.emulateMedia({ colorScheme: 'dark' });
    await expect(label).toHaveCSS('color', 'rgb(227, 179, 65)');

    const first = marksOn(page).filter({ hasText: 'Why first?' });
    await first.getByLabel('Reply').fill('Because.');
    await first.getByRole('button', { name: 'Send reply' }).click();
    await expect(marksOn(page)).toHaveText([/Why second\?/]);
    await marksOn(page).getByRole('button', { name: 'Resolve conversation' }).click();
    await expect(page.getByRole('button', { name: /awaiting you/ })).toHaveCount(0);
    await expect.poll(radar.badge).toBe('');
  });
}

test("on GitLab, marks the pane that shows, and opens a folded thread with the site's own toggle", async ({
  forges: { gitlab },
  radar,
}) => {
  const request = gitlab.pull('group/app', { author: 'you' });
  const [twice, folded] = ['Why twice?', 'Why folded?'].map(
    (body) => request.thread('kim', body, { path: 'a.rb' }).notes[0].id,
  );
  await radar.add({ forge: 'gitlab', token: gitlab.token('you').value }, 'gitlab.com', ['group/app']);
  const thread = (content) => `<div data-testid="discussion-content">${content}</div>`;
  const note = (id) => `<li id="note_${id}">Note</li>`;
  const header = `<a class="note-timestamp" href="#note_${folded}">Folded</a>
    <button class="discussion-toggle-button" onclick="this.outerHTML = '${note(folded).replaceAll('"', '&quot;')}'">Show</button>`;
  const page = await radar.openSaved(
    request.url,
    `<div id="overview">${thread(note(twice))}${thread(header)}</div><div id="changes" hidden>${thread(note(twice))}</div>`,
  );

  await expect(page.locator('#overview [data-pr-feedback-radar]')).toHaveCount(2);
  await page.getByRole('button', { name: '2 awaiting you' }).click();
  await page.getByRole('button', { name: 'Collapsed Why folded?' }).click();
  await expect(page.locator(`[data-pr-feedback-radar] #note_${folded}`)).toBeVisible();
  await expect(page.getByText('Collapsed')).toHaveCount(0);

  await page.evaluate(() => {
    for (const pane of document.querySelectorAll('#overview, #changes'))
      pane.style.display = pane.hidden ? 'block' : 'none';
    history.pushState(null, '', `${location.pathname}/diffs`);
  });
  await expect(page.locator('#changes [data-pr-feedback-radar]')).toHaveCount(1);
  await expect(marksOn(page)).toHaveCount(1);
});
