import { expect, test } from './support/radar';

const listed = (page) => page.locator('.report .item .quote');
const triageOf = (page) => page.getByRole('region', { name: 'Hidden' }).locator('.row-details .tag');

async function setUp({ github, radar }, count) {
  for (let n = 1; n <= count; n++)
    github
      .pull('sample/app', { author: 'you' })
      .thread('kim', `Why ${n}?`, { createdAt: Date.now() - (20 - n) * 3_600_000 });
  await radar.setUp();
}

/** Presses the button a second time once the page has answered the first, as a slow double click does. */
async function doubleClick(page, button, answered) {
  await button.hover({ force: true });
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    if (clickCount === 1) await answered();
  }
}

for (const screen of ['openPopup', 'openDashboard']) {
  test(`a double click or a held key acts once (${screen})`, async ({ github, radar }) => {
    await setUp({ github, radar }, 4);
    const page = await radar[screen]();
    const button = (name) => page.getByRole('button', { name, exact: true }).first();
    const left = (...numbers) => expect(listed(page)).toHaveText(numbers.map((n) => `Why ${n}?`));

    await listed(page).first().hover();
    await doubleClick(page, button('Done'), () => left(2, 3, 4));
    // A single click in the same place, straight afterwards, counts.
    await page.mouse.down();
    await page.mouse.up();
    await left(3, 4);
    await doubleClick(page, button('Undo'), () => left(2, 3, 4));
    await listed(page).first().hover();
    await doubleClick(page, button('Snooze'), () => expect(page.getByRole('dialog')).toBeVisible());
    await expect(page.getByRole('dialog')).toBeVisible();
    await page.keyboard.press('Escape');
    await left(2, 3, 4);

    const hold = async (key) => {
      for (let n = 0; n < 4; n++) await page.keyboard.down(key);
      await page.keyboard.up(key);
    };
    await page.locator('.item').first().focus();
    await hold('e');
    await left(3, 4);
    await hold('u');
    await left(2, 3, 4);
    const tabs = radar.context.pages().length;
    await button('Done').focus();
    await hold('Enter');
    await left(3, 4);
    await hold('k');
    for (const key of 'ee') await page.keyboard.press(key);
    await left();
    expect(radar.context.pages()).toHaveLength(tabs);
  });

  test(`keys pressed after the last row leave other lists alone (${screen})`, async ({ github, radar }) => {
    await setUp({ github, radar }, 3);
    const page = await radar[screen]();
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await expect(listed(page)).toHaveCount(3);
    await page.locator('.item').first().focus();
    await press('s', 'Enter', 'e', 's', 'Enter', 'e', 'n');
    await expect(listed(page)).toHaveCount(0);
    await press('e', 'n', 'm', '/', 'Escape', 'e', 'u');
    await expect(listed(page)).toHaveText(['Why 3?']);

    // Under Hidden, the keys that hide do nothing.
    await press('6', 'j', 'e', 'n', 'm');
    await expect(triageOf(page)).toHaveText([/Snoozed/, 'Done']);
  });
}
