import { expect, marksOn, test } from './support/radar';
import { expectAccessible } from './support/screens';

const HOSTILE = '<!channel> <img src=x onerror=alert(1)> [x](javascript:alert(1))';
const wordsIn = (page) => page.locator('.item .quote').allTextContents();
const hoursAgo = (hours) => ({ createdAt: Date.now() - hours * 3_600_000 });

test('the popup is triaged by keyboard, with undo, and what is hidden leaves the badge and the page', async ({
  github,
  radar,
}) => {
  const pull = github.pull('sample/app', { author: 'you' });
  const [first] = ['Why one?', 'Why two?', 'Why three?'].map((words, n) => pull.thread('kim', words, hoursAgo(9 - n)));
  const other = github.pull('sample/app', { author: 'you', title: 'Noisy' });
  other.comment('alex', 'Why four?', hoursAgo(2));
  await radar.setUp();
  const page = await radar.open(pull.url);
  await expect(marksOn(page)).toHaveCount(3);
  const popup = await radar.openPopup();
  const press = async (keys, left) => {
    for (const key of keys) await popup.keyboard.press(key);
    await expect.poll(() => wordsIn(popup)).toEqual(left.map((word) => expect.stringContaining(`Why ${word}?`)));
  };

  await press(['j', 'ArrowRight', ...'jjke'], ['two', 'three', 'four']);
  await expect(marksOn(page)).toHaveCount(2);
  await press('u', ['one', 'two', 'three', 'four']);
  await press('e', ['two', 'three', 'four']);
  await press('n', ['three', 'four']);
  await popup.keyboard.press('s');
  await expect(popup.getByRole('button', { name: /^In 1 hour/ })).toBeFocused();
  await expectAccessible(popup, 'snooze');
  await press(['Enter'], ['four']);
  await expect.poll(radar.badge).toBe('1');
  await expect(marksOn(page)).toHaveCount(0);
  await press('m', []);
  await expect.poll(radar.badge).toBe('');
  await popup.getByRole('button', { name: 'Hidden 4' }).click();
  await popup.getByRole('button', { name: '3 items' }).click();
  await expect(popup.getByRole('region', { name: 'Hidden' })).toContainText(/Done.*Not for me.*Snoozed until.*Muted/);
  await expectAccessible(popup, 'hidden');
  await popup.keyboard.press('1');

  // A follow-up returns, and so does a snooze that has run out. A mute holds.
  pull.reply(first, 'kim', 'Why five?');
  other.comment('alex', 'Why six?');
  await radar.scan();
  await press([], ['five']);
  await expect.poll(() => popup.evaluate(() => chrome.alarms.get('snooze'))).toMatchObject({ name: 'snooze' });
  const later = Date.now() + 61 * 60_000;
  await popup.evaluate((now) => void Object.assign(Date, { now: () => now }), later);
  await (await radar.worker()).evaluate((now) => {
    Date.now = () => now;
    chrome.alarms.onAlarm.dispatch({ name: 'snooze' });
  }, later);
  await press([], ['three', 'five']);
  await expect(marksOn(page)).toHaveCount(2);
  await popup.keyboard.press('6');
  await popup.getByRole('button', { name: /^Noisy/ }).focus();
  await popup.keyboard.press('b');
  await popup.keyboard.press('1');
  await expect.poll(radar.badge).toBe('2');

  await popup.keyboard.press('?');
  await expect(popup.getByRole('dialog')).toContainText(/Alt\+Shift\+F|⌥⇧F/);
  await expectAccessible(popup, 'shortcuts');
  await press(['Escape', '/', ...'six', 'Enter'], ['six']);
  const [opened] = await Promise.all([radar.context.waitForEvent('page'), popup.keyboard.press('Enter')]);
  await expect(opened).toHaveURL(new RegExp(`^${other.url}#issuecomment`));
});

test('the keyboard keeps its place while pull requests move and fold', async ({ github, radar }) => {
  const ask = (title, hours) => {
    const pull = github.pull('sample/app', { author: 'you', title });
    return hours.map((ago, n) => [pull, pull.thread('kim', `Why ${title}${n + 1}?`, hoursAgo(ago))]);
  };
  ask('a', [50, 1]);
  ask('b', [40, 39, 38, 37, 36]);
  const [[quiet, thread]] = ask('c', [20]);
  const [[held]] = ask('h', [10]);
  held.thread('noor', "I can't go on until you reply. Which name?", hoursAgo(3));
  await radar.setUp();

  for (const open of [radar.openPopup, radar.openDashboard]) {
    const page = await open();
    await page.locator('.item').first().focus();
    const press = async (keys, words, left) => {
      for (const key of keys) await page.keyboard.press(key);
      await expect(page.getByRole('button', { name: `Awaiting ${left}`, exact: true })).toBeVisible();
      await expect(page.locator('[data-key]:focus')).toContainText(words);
    };

    // The first pull request leaves the blocking group, and the focus stays at the top. The second holds its place.
    await press('e', 'Why a1?', 9);
    await press('e', 'Why a2?', 8);
    // After an action the focus enters a fold, where a key acts on one request and not on all five.
    await press('e', 'Why b1?', 7);
    await press('jje', 'Why b4?', 6);
    await press('u', 'Why b3?', 7);
    await press(['ArrowLeft'], '5 requests', 7);
    await press('j', 'Why c1?', 7);
    await press('u', 'Why a2?', 8);
    await press('u', 'Why a1?', 9);
    await press('u', 'Which name?', 10);

    await press([...'jjj', '/', 'Escape'], 'Why a2?', 10);
    await press(['/', ...'kim', 'Enter'], 'Why a1?', 9);
    await press(['/', 'Escape', ...'c1', 'Enter'], 'Why c1?', 1);
    await page.keyboard.press('s');
    for (const [key, index] of [
      ['ArrowUp', -1],
      ['ArrowDown', 0],
      ['ArrowDown', 1],
    ]) {
      await page.keyboard.press(key);
      await expect(page.locator('.snoozes button').nth(index)).toBeFocused();
    }
    await page.keyboard.press('Enter');
    await expect(page.getByText('Nothing here matches')).toBeVisible();
    await expect(page.locator('.radar main')).toBeFocused();
    await expect(page.getByRole('button', { name: 'Undo' })).toBeVisible();
    await press('u', 'Why c1?', 1);
    await press(['/', 'Escape', 'Escape'], 'Why c1?', 10);
  }

  // What a scan takes away hands the focus on too.
  quiet.reply(thread, 'you', 'Because.');
  await radar.scan();
  await expect(radar.context.pages().at(-1).locator('.item:focus')).toContainText('Why b5?');
});

test('the inbox shows the thread safely, and filters 200 items across forges', async ({ forges, github, radar }) => {
  const inbox = await radar.openDashboard();
  await expectAccessible(inbox, 'inbox-first-run');
  const pull = github.pull('sample/app', { author: 'you', title: HOSTILE });
  const body = `Why **this**? ${HOSTILE}\n\n- ![chart](https://github.com/sample/pixel.png)\n- [the guide](https://example.com/guide)\n\n\`\`\`\nconst a = '<b>';\n\`\`\``;
  const thread = pull.thread('kim', 'Is it *flagged*?', hoursAgo(30));
  pull.reply(thread, 'you', 'Yes.', hoursAgo(29));
  pull.reply(thread, 'kim', body, hoursAgo(28));
  pull.push();
  thread.outdated = true;
  pull.reply(thread, 'you', 'Draft.', { review: pull.review('you', 'PENDING') });
  github
    .pull('sample/app', { author: 'noor', title: 'إصلاح حساب الضريبة في صفحة الدفع '.repeat(6) })
    .comment('noor', '@you هل هذا صحيح؟', hoursAgo(27));
  for (let n = 0; n < 18; n++) {
    const busy = github.pull('sample/shop', { author: 'you', title: `Part ${n} ${'of_a_very_long_title'.repeat(12)}` });
    for (let m = 0; m < 11; m++) busy.thread('alex', `Why line ${m}?`, hoursAgo(5));
  }
  forges.gitlab.pull('sample/infra', { author: 'you' }).thread('robin', 'Why so often?', { path: 'a.yml' });
  await radar.setUp();
  await radar.add({ forge: 'gitlab', token: forges.gitlab.token('you').value }, 'gitlab.com', ['sample/infra']);
  await inbox.bringToFront();
  const items = inbox.locator('.item');
  const expectCount = (count) =>
    expect(inbox.getByRole('button', { name: `Awaiting ${count}`, exact: true })).toBeVisible();
  await expectCount(201);

  const fetched = [];
  inbox.on('request', (request) => request.url().startsWith('http') && fetched.push(request.url()));
  await items.first().click();
  const pane = inbox.getByRole('region', { name: 'Conversation' });
  await expect(pane.locator('.comment')).toHaveCount(3);
  await expect(pane.getByRole('heading', { name: HOSTILE })).toBeVisible();
  await expect(pane.locator('.markdown').last()).toContainText(/Why this\? <!channel>.*\[x\]\(javascript:/);
  await expect(pane.locator('.markdown :is(em, strong, pre)')).toHaveText(['flagged', 'this', "const a = '<b>';"]);
  await expect(pane.locator('.markdown a')).toHaveText(['the guide']);
  await expect(pane.locator('img, .markdown b')).toHaveCount(0);
  expect(fetched).toEqual([]);
  await expect(items.first().locator('.hints .tag')).toHaveText([/pushed since/, /unsent review/, /Outdated line/]);
  const overflows = () =>
    [document.body, document.querySelector('.radar main')].some((each) => each.scrollWidth > each.clientWidth);
  expect(await inbox.evaluate(overflows)).toBe(false);

  await inbox.getByRole('button', { name: 'Filters' }).click();
  for (const [label, option, count] of [
    ['Whose pull requests', 'Others’ pull requests', 1],
    ['Person', 'alex', 198],
    ['Provider', 'GitLab', 1],
    ['Repository', 'sample/app', 2],
  ]) {
    await inbox.getByLabel(label, { exact: true }).selectOption({ label: option });
    await expectCount(count);
    if (label === 'Repository') await expectAccessible(inbox, 'inbox');
    await inbox.getByLabel(label, { exact: true }).selectOption('');
  }
  await inbox.getByRole('searchbox').fill('nothing like this');
  await expect(inbox.getByText('No human PR feedback')).toHaveCount(0);
  await expect(pane.locator('.comment')).toHaveCount(0);
  await inbox.getByRole('button', { name: 'Show everything' }).click();
  await items.nth(1).click();
  await pane.getByRole('button', { name: 'Done' }).click();
  await expectCount(200);

  await items.first().click();
  await pane.getByRole('button', { name: 'Why listed?' }).click();
  await expect(inbox.locator('.comment[aria-current="true"]')).toContainText('Awaits you');
  await expectAccessible(inbox, 'explanations');
  await inbox.goBack();
  await expect(inbox.locator('.item:focus')).toContainText('Why this?');
  await inbox.keyboard.press('u');
  await expectCount(201);
  const page = await radar.open(pull.url);
  await page.getByRole('button', { name: /awaiting you/ }).click();
  await expect(page.locator('pr-feedback-radar-stepper')).toContainText('[x](javascript:alert(1))');
  await expect(page.locator('pr-feedback-radar-stepper :is(img, a)')).toHaveCount(0);
  await expectAccessible(page, 'pull-page', 'pr-feedback-radar-stepper');
});
