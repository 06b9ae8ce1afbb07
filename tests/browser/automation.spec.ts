import { openSection } from '@/tools/driver/radar';
import { expect, test } from './support/radar';
import { expectAccessible } from './support/screens';

test('says why an account is taken for automation, and lets the user settle it', async ({ github, radar }) => {
  const pulls = [1, 2, 3, 4, 5].map((run) => {
    const pull = github.pull('sample/app', { author: 'you' });
    pull.comment('previews', `The preview of this branch is ready at https://preview.example/${run}`);
    pull.comment('sample-ci', `@you could you please fix the failing checks? See https://ci.example/${run}`);
    return pull;
  });
  pulls[0].thread('greenrobot', 'Could you add a test?');
  await radar.setUp();
  expect(await radar.badge()).toBe('');

  const popup = await radar.openPopup();
  await popup.getByRole('button', { name: /^Not sure/ }).click();
  // Only the current row gives its reason.
  do await popup.keyboard.press('j');
  while (!(await popup.locator('.report [aria-current="true"]').textContent()).includes('greenrobot'));
  await expect(popup.getByText('greenrobot is named like a bot, but may be a person.')).toBeVisible();
  await expect(popup.getByText('failing checks')).toHaveCount(0);
  await expectAccessible(popup, 'automation-popup');

  const { settings } = radar;
  await settings.bringToFront();
  await openSection(settings, 'people');
  const rows = settings.getByRole('list', { name: 'Treated as automation' }).getByRole('listitem');
  await expect(rows).toContainText([
    'greenrobot is named like a bot',
    'previews posts the same text again and again',
    'sample-ci is named like a bot and repeats a text',
  ]);
  await rows.last().scrollIntoViewIfNeeded();
  await expectAccessible(settings, 'automation-settings');

  await settings.getByRole('button', { name: 'previews is automation' }).click();
  await settings.getByRole('button', { name: 'greenrobot is a person' }).click();
  await expect(rows).toContainText(['previews is ignored, as you chose', 'sample-ci']);
  await expect.poll(radar.badge).toBe('1');
});
