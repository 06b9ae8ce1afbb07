import { dumpDatabase } from '@/tests/support/stored';
import { addChannel } from '@/tools/driver/channels';
import { SECRETS } from '@/tools/simulators/channels';
import { expect } from './support/radar';
import { expectAccessible } from './support/screens';
import { paste, test } from './support/services';

const HOSTILE = '<!channel> <img src=x onerror=alert(1)> [x](javascript:alert(1))';

const stored = async ({ settings }, store) =>
  (await settings.evaluate(dumpDatabase, 'pr-feedback-radar')).stores[store].records.map(({ value }) => value);

const openDigest = (radar) => radar.open(new URL('dashboard.html#digest', radar.settings.url()).href);

test('the digest is previewed, copied, mailed and sent', async ({ github, channels, network, radar }) => {
  const ask = (title, words = 'Why is this needed?') =>
    github.pull('sample/shop', { author: 'you', title }).thread('kim', words);
  ask(HOSTILE);
  ask('تحديث ذاكرة الطلبات', 'Can you confirm the name? I am blocked until you answer.');
  await radar.setUp();

  await test.step('set up channels, and test them', async () => {
    const slack = await addChannel(radar, 'Slack bot', 'slack.com', {
      'Bot token': ` ${SECRETS['slack-bot']} `,
      'Channel or member ID': '#elsewhere',
    });
    await expect(slack.getByRole('button', { name: 'Change' })).toBeFocused();
    await slack.getByRole('button', { name: 'Send a test' }).click();
    await expect(slack.getByRole('alert')).toContainText('Slack cannot post there.');
    await slack.getByRole('button', { name: 'Change' }).click();
    await slack.getByLabel('Channel or member ID').fill('#general');
    await slack.getByRole('button', { name: 'Save' }).click();
    await slack.getByRole('button', { name: 'Send a test' }).click();
    await expect(slack.getByRole('status')).toHaveText('Slack accepted the test.');

    const teams = await addChannel(radar, 'Teams workflow', new URL(SECRETS.teams).hostname, {
      'Workflow address': SECRETS.teams,
    });
    await teams.getByRole('button', { name: 'Send a test' }).click();
    await expect(teams.getByRole('status')).toContainText('Teams accepted the test.');

    const resend = await addChannel(radar, 'E-mail by Resend', 'api.resend.com', {
      'API key': SECRETS.resend,
      From: 'radar',
      To: 'you@example.com',
    });
    await expect(resend.getByRole('alert')).toContainText('“From” does not look right.');
    await radar.settings.getByLabel('Send what is new at set times').click();
    await radar.settings.getByRole('button', { name: 'Add a time' }).click();
    await radar.settings.getByLabel('Time 2').fill('16:45');
    await radar.settings.getByLabel('Friday').uncheck();
    await expect
      .poll(async () => (await stored(radar, 'settings'))[0].digest)
      .toEqual({ channel: 'slack-bot', times: ['09:00', '16:45'], weekdays: [1, 2, 3, 4], quotesComments: true });
    await expectAccessible(radar.settings, 'digest-1');
    // Or the test would depend on the time of day.
    await radar.settings.getByLabel('Send what is new at set times').click();

    await resend.getByLabel('From').fill('radar@example.com');
    await resend.getByRole('button', { name: 'Save' }).click();
    await resend.getByRole('button', { name: 'Send a test' }).click();
    await expect(resend.getByRole('status')).toHaveText('Resend accepted the test.');
    expect(channels.delivered.splice(0)).toHaveLength(3);
  });

  const page = await openDigest(radar);
  await page.getByRole('link', { name: 'Channels and times' }).click();
  await expect(page.getByRole('heading', { name: 'Channels', exact: true })).toBeInViewport();
  await page.goBack();
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const outcome = page.locator('.digest').getByRole('status');

  await test.step('a draft that is not sent delivers nothing', async () => {
    await expect(page.getByRole('region', { name: 'Preview' }).getByText(HOSTILE)).toBeVisible();
    // No mail program is to start.
    await page.evaluate(() => {
      window.open = (url) => Object.assign(window, { opened: url });
    });
    await press('Open in the mail program');
    await expect(outcome).toContainText('Did you send the e-mail?');
    expect(new URL(await page.evaluate(() => window.opened)).searchParams.get('body')).toContain(HOSTILE);
    await expectAccessible(page, 'digest-2');
    await press('I did not send it');
    await expect(outcome).toContainText('still new');
    await expect(outcome).toBeFocused();
    expect(await stored(radar, 'ledger')).toEqual([]);
  });

  await test.step('after an incomplete scan, the preview names the gap', async () => {
    network.offline = true;
    await radar.scan();
    const gap = page.getByText('The scan was incomplete, so more may await you. github.com cannot be reached.');
    await expect(gap).toBeVisible();
    await expectAccessible(page, 'digest-gap');
    network.offline = false;
    await page.locator('.digest').getByRole('button', { name: 'Scan now' }).click();
    await expect(gap).toHaveCount(0);
  });

  await test.step('send now', async () => {
    await press('Send to Slack now');
    await expect(outcome).toHaveText(/Sent to Slack on .*: 2 pull requests, 1 high priority\./);
    await expect(page.getByText('No new human PR feedback awaiting your response.')).toBeVisible();
    await expect(page.getByRole('button', { name: 'Send to Slack now' })).toBeDisabled();
    expect(channels.delivered).toMatchObject([{ text: expect.stringContaining('&lt;!channel&gt; &lt;img') }]);
  });

  await test.step('copying is a delivery', async () => {
    ask(HOSTILE);
    await radar.scan();
    await press('Copy as Markdown');
    await expect(outcome).toHaveText(/Copied on .*: 1 pull request, 0 high priority\./);
    await expect(page.getByRole('button', { name: 'Copy as Markdown' })).toBeFocused();
    expect(await paste(page)).toContain('1. **\\<!channel\\> \\<img');
    expect(await stored(radar, 'ledger')).toHaveLength(3);
    await press('Copy again as rich text');
    await expect.poll(() => paste(page)).toContain('<b>&lt;!channel&gt; &lt;img');
  });

  await test.step('what was seen in the inbox is not new, and can still be copied', async () => {
    ask('Seen first');
    await radar.scan();
    await page.getByRole('link', { name: 'Inbox', exact: true }).click();
    await page.locator('.item').last().scrollIntoViewIfNeeded();
    await expect.poll(() => stored(radar, 'ledger')).toHaveLength(4);
    await page.getByRole('link', { name: 'Digest' }).click();
    await expect(page.getByText(/4 pull requests still awaits you.*seeing it in the popup or the inbox/)).toBeVisible();
    await press('Copy for stand-up');
    await expect(page.getByText('Copied: all that awaits you')).toBeVisible();
    expect(await paste(page)).toMatch(/Awaiting my response \(4\).*Seen first/s);
    await expectAccessible(page, 'digest-3');
  });
});

test('a scheduled digest whose worker is killed arrives at most once', async ({ github, channels, radar }) => {
  const pull = github.pull('sample/shop', { author: 'you' });
  await radar.setUp();
  await addChannel(radar, 'Slack webhook', 'hooks.slack.com', { 'Webhook address': SECRETS['slack-webhook'] });
  await radar.settings.getByLabel('Send what is new at set times').click();
  await expect.poll(() => radar.settings.evaluate(() => chrome.alarms.get('digest'))).toBeTruthy();
  const page = await openDigest(radar);
  const session = await radar.context.newCDPSession(page);
  await session.send('ServiceWorker.enable');

  async function kill() {
    const stopped = new Promise((resolve) =>
      session.on(
        'ServiceWorker.workerVersionUpdated',
        ({ versions }) => versions.some(({ runningStatus }) => runningStatus === 'stopped') && resolve(),
      ),
    );
    await session.send('ServiceWorker.stopAllWorkers');
    await stopped;
  }

  /** Asks a question and brings the digest's time forward to now. Resolves once the worker has been killed at the hook. */
  async function ringAndKill(service, hook) {
    await radar.scan();
    pull.thread('kim', `Why is step ${pull.threads.length} needed?`);
    const killed = new Promise((resolve) => {
      service[hook] = async () => {
        service[hook] = () => undefined;
        await kill();
        resolve();
        return { status: 503, body: '' };
      };
    });
    await page.evaluate(() =>
      navigator.locks.request('send', async () => {
        const db = await new Promise(
          (resolve) => (indexedDB.open('pr-feedback-radar').onsuccess = ({ target }) => resolve(target.result)),
        );
        const tx = db.transaction('bookmarks', 'readwrite');
        tx.objectStore('bookmarks').put({ dueAt: Date.now(), alertedAt: null }, 'digest');
        await new Promise((resolve) => (tx.oncomplete = resolve));
        db.close();
        await chrome.alarms.create('digest', { when: Date.now() });
      }),
    );
    await killed;
    await radar.scan();
  }
  const counts = async () => ({ arrived: channels.delivered.length, ledger: (await stored(radar, 'ledger')).length });

  await test.step('before the send, and again after it', async () => {
    await ringAndKill(github, 'intercept');
    expect(await counts()).toEqual({ arrived: 1, ledger: 1 });
    await kill();
    await radar.scan();
    expect(await counts()).toEqual({ arrived: 1, ledger: 1 });
  });

  await test.step('during the send, which is lost', async () => {
    await ringAndKill(channels, 'before');
    expect(await counts()).toEqual({ arrived: 1, ledger: 1 });
    expect(await page.evaluate(() => chrome.notifications.getAll())).toHaveProperty([page.url()]);
    await page.getByRole('button', { name: 'It did not arrive' }).click();
    await expect(page.getByText('still new')).toBeVisible();
    await radar.scan();
    expect(await counts()).toEqual({ arrived: 2, ledger: 2 });
  });

  await test.step('after it arrived, before the answer', async () => {
    await ringAndKill(channels, 'after');
    expect(await counts()).toEqual({ arrived: 3, ledger: 2 });
    await expect(page.getByRole('button', { name: 'Send to Slack now' })).toBeDisabled();
    await page.getByRole('button', { name: 'It arrived' }).click();
    await expect(page.getByText(/Sent to Slack on/)).toBeVisible();
    await radar.scan();
    expect(await counts()).toEqual({ arrived: 3, ledger: 3 });
  });
});
