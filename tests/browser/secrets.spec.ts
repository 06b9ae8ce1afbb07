import { readFileSync } from 'node:fs';
import { dumpDatabase } from '@/tests/support/stored';
import { addChannel } from '@/tools/driver/channels';
import { connect, openSection, saveRepositories, untilScanned } from '@/tools/driver/radar';
import { ChannelsSimulator, SECRETS } from '@/tools/simulators/channels';
import { openAsContentScript } from './support/content-script';
import { test as base, expect, marksOn } from './support/radar';
import { paste } from './support/services';

const ELSEWHERE = 'elsewhere.sample.test';
const CANARY = 'A line for the log';

/** Ways for a server to answer a request that carries a secret. */
const TRICKS = {
  link: ({ reply }) => ({ ...reply, headers: { ...reply.headers, link: `<https://${ELSEWHERE}/2>; rel="next"` } }),
  redirect: (status) => () => ({ status, headers: { location: `https://${ELSEWHERE}/moved` }, body: '' }),
  echo:
    (status) =>
    ({ secret }) => {
      const message = `Refused ${secret.forms.join(' or ')}`;
      const errors = [{ type: 'FORBIDDEN', message }];
      return {
        status,
        body: { ok: false, message, name: message, error: message, error_description: message, errors },
      };
    },
};

const test = base.extend({
  wire: ({ browserName: _ }, use) => use({ secrets: [], requests: [], targets: [], tricked: new Set() }),
  async services({ forges, wire }, use) {
    // It lets anybody in, so that only the extension's own care keeps a request from it.
    const elsewhere = {
      hosts: [ELSEWHERE],
      handle: () => ({
        headers: { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' },
        body: [],
      }),
    };
    const tapped = (service) => ({
      hosts: service.hosts,
      async handle(request) {
        const text = JSON.stringify(request);
        wire.requests.push({ host: request.url.host, text });
        const secret = wire.targets.find((each) => each.host === request.url.host && isIn(text, each));
        const reply = await service.handle(request);
        if (!secret) return reply;
        wire.tricked.add(secret.name);
        return wire.trick({ secret, reply });
      },
    });
    await use([...Object.values(forges), new ChannelsSimulator(), elsewhere].map(tapped));
  },
});
test.use({ ownBrowser: true });

const isIn = (text, { forms }) => forms.some((form) => text.includes(form));

/** Runs in the worker, in each page and in the content script, and keeps all that they log, throw, send and are sent. */
function tap() {
  const whole = (_key, value) =>
    value instanceof Error ? { ...value, stack: value.stack, cause: value.cause } : value;
  globalThis.heard = [];
  const hear = (value) => globalThis.heard.push(JSON.stringify(value, whole));
  addEventListener('error', ({ error }) => hear(error));
  addEventListener('unhandledrejection', ({ reason }) => hear(reason));
  const { runtime, tabs, notifications, action } = globalThis.chrome ?? {};
  runtime?.onMessage?.addListener((message) => void hear(message));
  const outlets = [
    ...Object.keys(console).map((name) => [console, name]),
    [runtime, 'sendMessage'],
    [tabs, 'sendMessage'],
    [notifications, 'create'],
    [action, 'setTitle'],
  ];
  for (const [owner, name] of outlets) {
    const real = owner?.[name];
    if (typeof real !== 'function') continue;
    owner[name] = (...details) => {
      hear(details);
      const result = real.apply(owner, details);
      if (result instanceof Promise) result.then(hear, hear);
      return result;
    };
  }
}

/** A page's markup, with what its shadow roots and fields hold. */
function readPage() {
  const hidden = [...document.querySelectorAll('*')].map((each) => each.shadowRoot?.innerHTML ?? each.value ?? '');
  return [document.documentElement.outerHTML, ...hidden].join('');
}

test('a secret is found only in its own store, and in requests to its own host', async ({ forges, wire, radar }) => {
  const { settings, context } = radar;
  const accounts = [
    { forge: 'github', simulator: forges.github, site: 'github.com', host: 'api.github.com', repository: 'sample/app' },
    { forge: 'gitlab', simulator: forges.gitlab, site: 'gitlab.com', host: 'gitlab.com', repository: 'group/app' },
    {
      forge: 'azure-devops',
      simulator: forges.azure,
      address: 'dev.azure.com/sample-org',
      site: 'dev.azure.com/sample-org',
      host: 'dev.azure.com',
      repository: 'Office/app',
    },
  ].map(({ simulator, ...account }) => {
    const pull = simulator.pull(account.repository, { author: 'you' });
    pull.thread('kim', 'Why is this needed?', { path: 'a.ts' });
    const token = simulator.token('you').value;
    return { ...account, name: account.forge, pull, token, forms: [token, btoa(`:${token}`)] };
  });
  const channels = [
    {
      name: 'Slack bot',
      host: 'slack.com',
      fields: { 'Bot token': SECRETS['slack-bot'], 'Channel or member ID': '#general' },
      forms: [SECRETS['slack-bot']],
    },
    {
      name: 'Slack webhook',
      host: 'hooks.slack.com',
      fields: { 'Webhook address': SECRETS['slack-webhook'] },
      forms: [new URL(SECRETS['slack-webhook']).pathname],
    },
  ];
  wire.secrets = [...accounts, ...channels];
  const names = (secrets) => secrets.map(({ name }) => name);
  const secretsIn = (text) => names(wire.secrets.filter((secret) => isIn(text, secret)));
  const play = (trick, targets) => Object.assign(wire, { trick, targets, tricked: new Set() });
  const playFair = () => play(undefined, []);
  const leaks = new Set();
  const search = (place, text) => {
    expect(text, place).toBeTruthy();
    for (const name of secretsIn(text)) leaks.add(`${name} in ${place}`);
  };
  async function searchStoresAndPages(when) {
    const { secrets, ...others } = (await settings.evaluate(dumpDatabase, 'pr-feedback-radar')).stores;
    expect(secretsIn(JSON.stringify(secrets))).toEqual(names(wire.secrets));
    for (const [name, store] of Object.entries(others)) search(`the store ${name}, ${when}`, JSON.stringify(store));
    for (const page of context.pages()) search(`${page.url()}, ${when}`, await page.evaluate(readPage));
  }

  const worker = await radar.worker();
  await Promise.all([worker.evaluate(tap), settings.evaluate(tap), context.addInitScript(tap)]);
  context.on('console', (message) => search('a message of the browser', `${message.type()} ${message.text()}`));
  await radar.preapprove('gitlab.com');

  await test.step('sign in, first to a server that plays tricks', async () => {
    // GitHub's list of teams is paged by its links.
    play(TRICKS.link, accounts);
    await connect(settings, accounts[0]);
    await expect(settings.getByRole('alert')).toContainText('A link led to another host');

    for (const account of accounts) {
      play(TRICKS.echo(403), [account]);
      await connect(settings, account);
      search(
        'the refusal of a sign-in',
        await settings.getByRole('alert').filter({ hasText: 'may not read' }).innerHTML(),
      );
      playFair();
      await settings.getByRole('button', { name: 'Connect', exact: true }).click();
      await saveRepositories(settings, [account.repository], account.site);
      await untilScanned(settings);
    }
  });

  await test.step('test each channel against each trick', async () => {
    for (const channel of channels) {
      const { name, host, fields } = channel;
      const row = await addChannel(radar, name, host, fields);
      for (const trick of [...[301, 302, 307].map(TRICKS.redirect), TRICKS.echo(403)]) {
        play(trick, [channel]);
        await row.getByRole('button', { name: 'Send a test' }).press('Enter');
        await expect.poll(() => wire.tricked.has(name), { intervals: [20] }).toBe(true);
        search('the outcome of a test', await row.getByRole('alert').innerHTML());
      }
    }
  });

  const digest = await radar.openDashboard('#digest');
  await test.step('send and copy a digest, and copy a test case', async () => {
    play(TRICKS.echo(403), channels);
    await digest.getByRole('button', { name: 'Send to Slack now' }).click();
    await expect(digest.getByText('was not sent')).toBeVisible();
    playFair();
    await searchStoresAndPages('after a refused digest');
    await digest.getByRole('button', { name: 'Copy as rich text' }).click();
    await expect(digest.getByText(/^Copied on/)).toBeVisible();
    search('the digest', await paste(digest));

    const explanation = await radar.openDashboard(`#explain=${encodeURIComponent(accounts[0].pull.url)}`);
    await explanation.getByRole('button', { name: 'Copy as a test case' }).click();
    search('the test case', await explanation.getByRole('dialog').getByRole('textbox').inputValue());
  });

  const popup = await radar.openPopup();
  const pullPage = await openAsContentScript(radar, accounts[0].pull.url, tap);
  await expect(marksOn(pullPage.page)).toHaveCount(1);

  async function scanAgainst(name, trick) {
    play(trick, accounts);
    await radar.scan();
    expect([...wire.tricked].sort(), name).toEqual(names(accounts).sort());
    await searchStoresAndPages(`after ${name}`);
  }

  await test.step('scan against each trick', async () => {
    await scanAgainst('a link', TRICKS.link);
    for (const status of [301, 302, 307]) await scanAgainst(`a ${status}`, TRICKS.redirect(status));
    for (const status of [200, 400, 403]) await scanAgainst(`an echo with ${status}`, TRICKS.echo(status));
    await expect(popup.getByText('The token may not read').first()).toBeVisible();
    await expect(pullPage.page.getByText(/may be out of date/)).toBeVisible();
    await searchStoresAndPages('with the refusals shown');
    await scanAgainst('an echo with 401', TRICKS.echo(401));
  });

  await test.step('export', async () => {
    await settings.bringToFront();
    await openSection(settings, 'data');
    for (const name of ['Export state.json', 'Save a backup']) {
      const saved = settings.waitForEvent('download');
      await settings.getByRole('button', { name }).click();
      search(name, readFileSync(await (await saved).path(), 'utf8'));
    }
  });

  await test.step('read the logs and the messages', async () => {
    const worlds = [
      ['the worker', worker.evaluate.bind(worker), '"type":"reread"'],
      ['the content script', pullPage.run, 'Why is this needed?'],
      ...context
        .pages()
        .filter((page) => page.url().startsWith('chrome-extension:'))
        .map((page) => [page.url(), page.evaluate.bind(page), '"type":"changed"']),
    ];
    for (const [name, run, message] of worlds) {
      await run((line) => console.warn(new Error(line)), CANARY);
      const heard = await run(() => globalThis.heard.join());
      expect(heard, name).toContain(CANARY);
      expect(heard, name).toContain(message);
      search(`the log or the messages of ${name}`, heard);
    }
  });

  const sent = wire.requests.flatMap(({ host, text }) => secretsIn(text).map((name) => `${name} to ${host}`));
  expect(new Set(sent)).toEqual(new Set(wire.secrets.map(({ name, host }) => `${name} to ${host}`)));
  expect(wire.requests.filter(({ host }) => host === ELSEWHERE)).toEqual([]);
  expect([...leaks]).toEqual([]);
});
