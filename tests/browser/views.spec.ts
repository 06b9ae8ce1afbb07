import { dumpDatabase } from '@/tests/support/stored';
import { expect, marksOn, test } from './support/radar';
import { expectAccessible, watchAlerts } from './support/screens';
import { paste } from './support/services';

const hoursAgo = (hours) => ({ createdAt: Date.now() - hours * 3_600_000 });
const rowsOn = (page) => page.locator('.list-row .quote');
const expectView = (page, name) => expect(page.getByRole('button', { name, exact: true })).toBeVisible();

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test('several requests, or a whole pull request, are triaged at once with one undo', async ({ github, radar }) => {
  const busy = github.pull('sample/app', { author: 'you', title: 'Busy' });
  for (let n = 1; n <= 12; n++) busy.thread('kim', `Why line ${n}?`, hoursAgo(40 - n));
  for (let n = 1; n <= 4; n++)
    github.pull('sample/app', { author: 'you' }).thread('alex', `Why ${n}?`, hoursAgo(9 - n));
  await radar.setUp();

  const popup = await radar.openPopup();
  await expect(rowsOn(popup)).toHaveText(['Busy', 'Why 1?', 'Why 2?', 'Why 3?', 'Why 4?']);
  await press(popup, 'j', 'e');
  await expect(popup.getByRole('status')).toHaveText('Done: 12 items');
  await expect.poll(radar.badge).toBe('4');
  await press(popup, 'u');
  await expectView(popup, 'Awaiting 16');

  await press(popup, 'j', 'x', 'j', 'j', 'Shift+J');
  await expect(popup.getByText('3 selected')).toBeVisible();
  await expectAccessible(popup, 'selection');
  await press(popup, 's', 'Enter');
  await expect(rowsOn(popup)).toHaveText(['Busy', 'Why 2?']);
  await press(popup, 'u');
  await expectView(popup, 'Awaiting 16');
  await popup.close();

  const inbox = await radar.openDashboard();
  await expect(inbox.locator('.item:focus')).toContainText('Why line 1?');
  await press(inbox, 'Shift+E');
  await expectView(inbox, 'Awaiting 4');
  await press(inbox, 'u');
  await expect(inbox.locator('.item:focus')).toContainText('Why line 1?');
  await rowsOn(inbox)
    .getByText('Why line 3?')
    .click({ modifiers: ['Shift'] });
  await inbox.getByRole('group', { name: 'Selected items' }).getByRole('button', { name: 'Not for me' }).click();
  await expectView(inbox, 'Hidden 3');
  await press(inbox, 'a', 'Shift+R');
  await expect(inbox.getByText('Resolve works on one thread at a time.')).toBeVisible();
  await press(inbox, 'c');
  await expect(inbox.getByText('Copied 9 threads for an agent')).toBeVisible();
  await press(inbox, 'Escape');
  await expect(inbox.getByText('9 selected')).toBeHidden();
  expect((await paste(inbox)).match(/Why line \d+/g)).toHaveLength(9);
});

test('the other views hold the rest of the turn, and stay off the badge', async ({ github, radar }) => {
  const own = github.pull('sample/app', { author: 'you', title: 'Retry failed payments' });
  const promise = own.thread('kim', 'Could you add a test?', hoursAgo(9));
  own.reply(promise, 'you', 'Good point, I will add one tomorrow.', hoursAgo(8));
  const theirs = github.pull('sample/app', { author: 'alex', title: 'Split the form' });
  theirs.thread('you', 'Why is this exported?', hoursAgo(7));
  theirs.reply(
    theirs.thread('you', 'Is the limit needed?', hoursAgo(6)),
    'alex',
    'Yes, the gateway has one.',
    hoursAgo(5),
  );
  github.pull('sample/app', { author: 'noor', title: 'Upgrade the image', draft: true }).requestReview('you');
  await radar.setUp();
  expect(await radar.badge()).toBe('');

  const inbox = await radar.openDashboard();
  await expect(inbox.getByText(/Not counted: 1 review request, 1 promise of yours,? and 2 requests/)).toBeVisible();
  await inbox.getByRole('button', { name: 'Copy for stand-up' }).click();
  await expect(inbox.getByText('Copied for stand-up')).toBeVisible();
  expect(await paste(inbox)).toMatch(/^(?=.*Upgrade the image)(?=.*Why is this exported)(?=.*I will add one)/s);

  // Passing through a view does not count as seeing its first answer.
  await press(inbox, '4', '2');
  await expectView(inbox, 'Waiting on others 2');
  await expect(inbox.locator('.item')).toHaveText([/Upgrade the image.*noor.*Draft/]);
  await expectAccessible(inbox, 'to-review');
  await press(inbox, 'e');
  await expect(inbox.getByText('Nobody is waiting for your review.')).toBeVisible();

  await press(inbox, '4');
  await expect(inbox.locator('.item')).toHaveText([
    /gateway has one.*alex answered/,
    /Why is this exported.*asked alex/,
  ]);
  await expectAccessible(inbox, 'waiting');
  await expect(inbox.getByRole('heading', { name: /answer/i })).toHaveText(['Answered', 'No answer yet']);
  const triageKinds = async () =>
    (await inbox.evaluate(dumpDatabase, 'pr-feedback-radar')).stores.triage.records.map(({ value }) => value.kind);
  await expect.poll(triageKinds).toContain('seen');
  await press(inbox, 'j', 'r');
  await expect(inbox.getByLabel('Your reply')).toHaveValue(/@alex/);
  await press(inbox, 'Escape', '3');
  // The answer has been seen, and leaves with the view.
  await expectView(inbox, 'Waiting on others 1');
  await expect(inbox.locator('.item')).toHaveText([/I will add one tomorrow.*to kim/]);
  await expectAccessible(inbox, 'promised');
  own.reply(promise, 'you', 'Done, added the test.');
  await radar.scan();
  await expect(inbox.getByText('You have no open promises.')).toBeVisible();
  expect(await radar.badge()).toBe('');
});

test('yes moves a doubtful comment to the badge and the page, and no hides it', async ({ github, radar }) => {
  const pull = github.pull('sample/app', { author: 'you' });
  pull.thread('greenrobot', 'Why is this twice?', hoursAgo(3));
  pull.thread('greenrobot', 'Could you rename the flag?', hoursAgo(2));
  await radar.setUp();
  const alerts = await watchAlerts(radar);
  const page = await radar.open(pull.url);
  const inbox = await radar.openDashboard();
  await expectView(inbox, 'Not sure 2');
  await press(inbox, '5');
  await expectAccessible(inbox, 'not-sure');
  await press(inbox, 'y', 'n');
  await expect(inbox.getByText('Nothing is in doubt.')).toBeVisible();
  await expect.poll(radar.badge).toBe('1');
  await expect(marksOn(page)).toHaveCount(1);
  await radar.scan();
  expect(await alerts.raised()).toEqual([]);

  // The answer outlasts hiding the request and bringing it back.
  await press(inbox, '1', 'e');
  await expectView(inbox, 'Hidden 2');
  await press(inbox, '6', 'b');
  await expectView(inbox, 'Awaiting 1');
});

test('eight requests fit in the popup and twelve in the inbox, and the search takes a link', async ({
  github,
  radar,
}) => {
  const title = 'Move the export of monthly invoices to the new queue, and retry when it is full';
  const pulls = Array.from({ length: 16 }, () => github.pull('sample/app', { author: 'you', title }));
  for (const pull of pulls) pull.thread('kim', `Could you say why this is needed for ${title.toLowerCase()}?`);
  pulls[9].thread('noor', "I can't go on until you reply. Which name?");
  await radar.setUp();
  const wholeRowsOn = (page) =>
    page.locator('.item').evaluateAll((rows) => {
      const { bottom } = document.querySelector('.radar main').getBoundingClientRect();
      return rows.filter((row) => row.getBoundingClientRect().bottom <= bottom).length;
    });

  const popup = await radar.openPopup();
  await expect(popup.locator('.why')).toHaveText([/noor/]);
  expect(await wholeRowsOn(popup)).toBeGreaterThanOrEqual(8);
  await press(popup, 'j');
  const [inbox] = await Promise.all([radar.context.waitForEvent('page'), press(popup, 'r')]);
  await inbox.setViewportSize({ width: 1440, height: 900 });
  await expect(inbox.getByLabel('Your reply')).toBeFocused();
  await expect.poll(() => wholeRowsOn(inbox)).toBeGreaterThanOrEqual(12);

  // A click in the popup reuses the inbox's tab.
  const tabCount = radar.context.pages().length;
  await popup.locator(`.item[href^="${pulls[2].url}#"]`).click();
  await expect(inbox.locator('.pane-details')).toContainText('#3 ');
  expect(radar.context.pages()).toHaveLength(tabCount);

  await press(inbox, '3');
  await inbox.getByRole('searchbox').fill('which name');
  await expect(inbox.getByRole('button', { name: '1 match under Awaiting' })).toBeVisible();
  await press(inbox, 'Enter');
  await expect(inbox.locator('.item:focus')).toContainText('Which name?');
  await inbox.getByRole('searchbox').fill(` ${pulls[0].url.toUpperCase()}/files `);
  await expectView(inbox, 'Awaiting 1');
  await inbox.getByRole('searchbox').fill(pulls[0].url);
  await inbox.getByRole('button', { name: /^Why is each comment/ }).click();
  await expect(inbox.locator('.comment')).toContainText('Awaits you');
});

test('what is typed stays in the reply box when a scan takes its request away', async ({ github, radar }) => {
  const [pull, other] = [1, 2].map(() => github.pull('sample/app', { author: 'you' }));
  const thread = pull.thread('kim', 'Why one?', hoursAgo(3));
  other.thread('kim', 'Why two?', hoursAgo(2));
  await radar.setUp();
  const inbox = await radar.openDashboard();
  await expect(inbox.locator('.item:focus')).toContainText('Why one?');
  await press(inbox, 'r');
  await expect(inbox.getByLabel('Your reply')).toBeFocused();
  await inbox.keyboard.type('Because ');

  pull.reply(thread, 'kim', 'Never mind, I found it.');
  thread.resolved = true;
  await radar.scan();
  await expect(inbox.getByText('This has left the list')).toBeVisible();
  await inbox.keyboard.type('one means none');
  await expect(inbox.getByLabel('Your reply')).toHaveValue('Because one means none');
  await inbox.getByRole('button', { name: 'Preview' }).focus();
  await expect(inbox.getByLabel('Your reply')).toHaveValue('Because one means none');
  await expectAccessible(inbox, 'left-while-writing');
  await expect(rowsOn(inbox)).toHaveText(['Why two?']);

  // Nothing typed is lost, or taken for a shortcut, while the next thread is still being read.
  await inbox.evaluate(() => {
    document.activeElement.blur();
    const type = async (keys) => {
      for (const key of keys) {
        document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true }));
        await null;
      }
    };
    return type('rnone');
  });
  await expect(inbox.getByLabel('Your reply')).toHaveValue('none');
  await expect(rowsOn(inbox)).toHaveText(['Why two?']);
});

test.describe(() => {
  test.use({ mayWrite: true });

  test('a reply that is on its way is no all clear, and one that fails stays in sight', async ({ github, radar }) => {
    github.pull('sample/app', { author: 'you' }).thread('kim', 'Why one?');
    await radar.setUp();
    let release = () => {};
    const held = new Promise((resolve) => {
      release = resolve;
    });
    const inbox = await radar.openDashboard();
    await expect(inbox.getByLabel('Your reply')).toBeVisible();
    github.intercept = () => held.then(() => ({ status: 502, body: '' }));
    await press(inbox, 'r', ...'Yes', 'Control+Enter');
    await expect(inbox.getByRole('heading', { name: 'Sending your reply…' })).toBeVisible();
    await expect.poll(radar.badge).toBe('…');

    await press(inbox, '3');
    release();
    for (const page of [await radar.openPopup(), inbox]) {
      await expect(page.getByText('Something went wrong with a reply')).toBeVisible();
      await expectAccessible(page, `failed-reply-${new URL(page.url()).pathname.slice(1, -5)}`);
    }
    await inbox.getByRole('button', { name: 'Show', exact: true }).click();
    await expect(inbox.getByLabel('Your reply')).toHaveValue('Yes');
  });
});
