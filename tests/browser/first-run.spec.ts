import { connect, saveRepositories, untilScanned } from '@/tools/driver/radar';
import { expect, test } from './support/radar';
import { expectAccessible } from './support/screens';

test('a first run connects, chooses and shows the report, with a second provider on the way', async ({
  forges: { github, gitlab },
  radar,
}) => {
  const { settings } = radar;
  const heading = settings.getByRole('heading', { level: 1 });
  github.pull('sample/app', { author: 'you', title: 'Cache order totals' }).thread('kim', 'What clears this cache?');
  github.pull('sample/docs', { author: 'you' });
  gitlab
    .pull('sample/api', { author: 'you', title: 'Retry failed payments' })
    .thread('kim', "How often? I can't go on until you say.");
  await radar.preapprove('gitlab.com');
  await settings.setViewportSize({ width: 1440, height: 900 });

  await expect(settings.getByRole('region')).toHaveAccessibleName('Connect an account');
  await expect(settings.getByRole('navigation')).toHaveCount(0);
  await expect(settings.getByRole('button', { name: 'Step 2' })).toBeDisabled();
  await expect(settings.getByRole('link', { name: /read-only token/ })).toHaveAttribute('href', /pull_requests=read/);
  await expectAccessible(settings, 'first-run-connect');
  await settings.getByRole('radio', { name: /^Read and reply/ }).check();
  await expect(settings.getByRole('link', { name: /can reply/ })).toHaveAttribute('href', /pull_requests=write/);
  await expect(settings.getByText('Pull requests and Contents, each Read and write')).toBeVisible();
  await expectAccessible(settings, 'first-run-connect-reply');

  await connect(settings, { token: github.token('you').value });
  await expect(heading).toHaveText('Choose what to scan');
  await settings.getByRole('button', { name: 'Tick all' }).click();
  await expect(settings.getByRole('checkbox', { name: 'sample/app' })).toBeChecked();
  await expect(settings.locator('.account-actions button')).toHaveText(['Replace token', 'Disconnect']);
  await expectAccessible(settings, 'first-run-choose');

  await connect(settings, { forge: 'gitlab', token: gitlab.token('you').value });
  await saveRepositories(settings, ['sample/api'], 'gitlab.com');
  // GitHub still has nothing saved, so the step stays, and with it the tick.
  await expect(settings.getByRole('button', { name: 'Step 3' })).toBeEnabled();
  await expect(heading).toHaveText('Choose what to scan');
  await settings.getByRole('region', { name: 'github.com' }).getByRole('button', { name: 'Save and scan' }).click();

  await untilScanned(settings);
  await expect(settings.getByRole('region').getByRole('listitem')).toHaveText([
    /^Retry failed payments.*Blocking$/,
    /^Cache order totals/,
  ]);
  await expectAccessible(settings, 'first-run-report');
  const opened = radar.context.waitForEvent('page');
  await settings.getByRole('link', { name: 'Open the inbox' }).click();
  await expect((await opened).getByText('What clears this cache?').first()).toBeVisible();

  await settings.getByRole('link', { name: 'All settings' }).click();
  await expect(heading).toHaveText('Accounts');
  for (const link of await settings.getByRole('navigation').getByRole('listitem').getByRole('link').all()) {
    await link.click();
    await expect(heading).toHaveText(await link.innerText());
    await expectAccessible(settings, `settings-${new URL(settings.url()).hash.slice(1)}`);
  }
});
