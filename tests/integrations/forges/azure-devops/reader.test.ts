import { describe, expect, it } from 'vitest';
import { changeSettings } from '@/lib/core/settings/store';
import { signIn } from '@/lib/integrations/forges/accounts/sign-in';
import { readAccounts } from '@/lib/integrations/forges/accounts/store';
import { openWriter } from '@/lib/integrations/forges/writers';
import {
  DAY,
  MINUTE,
  NOW,
  numbersOf,
  readAt,
  readerOf,
  scanned,
  scannedItem,
  setUp,
  signInTo,
  startAzureDevOps,
} from '@/tests/support/forges';

const REPOSITORY = 'Back Office/tax rules';

describe('conversations', () => {
  it('have the keys, links and times of the requirement, and names for mentions', async () => {
    const azure = await startAzureDevOps();
    const pull = azure.pull(REPOSITORY, { author: 'Kim [Ops]' });
    const thread = pull.thread('you', 'Round up.', { path: 'Tax.cs', at: NOW - 9 * MINUTE });
    const body = `${azure.mention('you')} is that what ${azure.mention('Kim [Ops]')} and ${azure.mention('Unseen')} want?`;
    pull.reply(thread, 'Kim [Ops]', body, NOW - 5 * MINUTE).editedAt = NOW - MINUTE;
    await setUp(azure, { typed: REPOSITORY.toUpperCase() });

    const url = 'https://dev.azure.com/sample-org/Back%20Office/_git/tax%20rules/pullrequest/1';
    expect((await scannedItem()).item).toMatchObject({
      key: `azure-devops|${url}|1|2`,
      url: `${url}?discussionId=1`,
      words: 'is that what @Kim [Ops] and @someone want? (re: “Round up.”)',
      direction: 'mention',
      askedAt: NOW - 5 * MINUTE,
      sourceUpdatedAt: NOW - MINUTE,
    });
  });

  it.each([
    ...['aad', 'msa', 'win'].map((kind) => [kind, 'normal']),
    ...['svc', 's2s', 'aadsp', 'imp', 'vssgp'].map((kind) => [kind, 'none']),
  ])('from an identity of kind %s give %s', async (kind, priority) => {
    const azure = await startAzureDevOps();
    azure.pull(REPOSITORY, { author: 'you' }).thread(azure.identity('Kim', kind).name, 'Why?');
    await setUp(azure, { typed: REPOSITORY });
    expect((await scannedItem()).priority).toBe(priority);
  });

  it.each(['NT AUTHORITY\\NETWORK SERVICE', 'SAMPLE\\AGENT-1$'])(
    'from the Windows service %s give none',
    async (email) => {
      const azure = await startAzureDevOps();
      Object.assign(azure.identity('Kim', 'win'), { email });
      azure.pull(REPOSITORY, { author: 'you' }).thread('Kim', 'Why?');
      await setUp(azure, { typed: REPOSITORY });
      expect((await scannedItem()).priority).toBe('none');
    },
  );

  it.each([
    ...['active', 'pending', undefined].map((status) => [status, 'normal']),
    ...['fixed', 'wontFix', 'closed', 'byDesign'].map((status) => [status, 'none']),
  ])('with the status %s give %s', async (status, priority) => {
    const azure = await startAzureDevOps();
    azure.pull(REPOSITORY, { author: 'you' }).thread('Kim', 'Why?', { status });
    await setUp(azure, { typed: REPOSITORY });
    expect((await scannedItem()).priority).toBe(priority);
  });

  it('are not answered by a deleted reply or by the comment of a vote', async () => {
    const azure = await startAzureDevOps();
    const pull = azure.pull(REPOSITORY, { author: 'Kim' });
    pull.reply(pull.thread('Kim', `${azure.mention('you')} have you voted on the date?`), 'you', 'Yes.').deleted = true;
    pull.vote('you', 10);
    await setUp(azure, { typed: REPOSITORY });
    expect((await scannedItem()).priority).toBe('normal');
  });

  it('keep a general comment top-level when somebody replies to it', async () => {
    const azure = await startAzureDevOps();
    azure.repository(REPOSITORY, { minimumReviewers: 1 });
    const theirs = azure.pull(REPOSITORY, { author: 'Kim' });
    theirs.vote('you', -5, NOW - 60 * MINUTE);
    theirs.reply(theirs.thread('Kim', 'All comments are addressed.'), 'Kim', 'The build is green too, thanks.');
    const mine = azure.pull(REPOSITORY, { author: 'you' });
    mine.thread('Kim', 'Why does the cache expire?', { at: NOW - 9 * MINUTE });
    mine.reply(
      mine.thread('you', `${azure.mention('Kim')} prices change.`, { at: NOW - MINUTE }),
      'Kim',
      'Makes sense.',
    );
    await setUp(azure, { typed: REPOSITORY });
    expect((await scanned()).awaiting).toMatchObject([{ pull: { number: 1 }, blocking: true }]);
  });

  it('are not answered by a link that merely has their number in it', async () => {
    const azure = await startAzureDevOps();
    const pull = azure.pull(REPOSITORY, { author: 'you' });
    pull.thread('Kim', 'Why?', { path: 'a.cs' });
    pull.reply(pull.thread('Kim', 'When?', { path: 'b.cs' }), 'you', `See ${pull.url}?_a=files&iteration=1`);
    await setUp(azure, { typed: REPOSITORY });
    expect((await scannedItem()).item.words).toBe('Why?');
  });

  it('stay listed when the policy service has a fault', async () => {
    const azure = await startAzureDevOps();
    const pull = azure.pull(REPOSITORY, { author: 'Kim' });
    pull.reviewer('you', { required: true });
    pull.thread('Kim', 'Ready for review.');
    await setUp(azure, { typed: REPOSITORY });
    azure.intercept = ({ name }) => (name.includes('policy') ? { status: 500, body: {} } : undefined);
    expect(await scannedItem()).toMatchObject({ priority: 'normal', item: { rulesUnread: true } });
  });

  it('map each vote, and request only those who have neither voted nor declined', async () => {
    const azure = await startAzureDevOps();
    const pull = azure.pull(REPOSITORY, { author: 'Kim' });
    for (const vote of [10, 5, -5, -10]) pull.vote(`Voted ${vote}`, vote, NOW + vote);
    pull.reviewer('Waiting');
    pull.reviewer('Declined', { declined: true });
    const { value } = await readAt(readerOf(azure), pull);
    expect(value.reviews.map(({ outcome, sentAt }) => `${sentAt - NOW} ${outcome}`)).toEqual([
      '-10 changes-requested',
      '-5 changes-requested',
      '5 approved',
      '10 approved',
    ]);
    expect(value.requestedReviewers).toMatchObject([{ handle: 'Waiting' }]);
  });
});

describe('scope', () => {
  it('is a repository, a whole project, or under "involved" the projects of what is chosen', async () => {
    const azure = await startAzureDevOps();
    for (const path of [REPOSITORY, 'Back Office/billing', 'Shop/app'])
      azure.pull(path, { author: 'you' }).thread('Kim', 'Why?');
    for (const [options, numbers] of [
      [{ typed: REPOSITORY }, [1]],
      [{ typed: 'back office' }, [1, 2]],
      [{ typed: `${REPOSITORY}\r\nShop` }, [1, 3]],
      [{ typed: REPOSITORY, involved: true }, [1, 2]],
      [{ typed: 'Shop', involved: true }, [3]],
    ]) {
      await setUp(azure, options);
      expect(numbersOf((await scanned()).awaiting).sort()).toEqual(numbers);
    }
    expect(await readAccounts()).toHaveLength(1);
  });

  it('runs past the first page, keeps older work of the user, and drops what was completed', async () => {
    const azure = await startAzureDevOps();
    for (let n = 0; n < 110; n++) azure.pull(REPOSITORY, { author: 'Kim', createdAt: NOW - 30 * DAY });
    const [old, recent] = [30, 1].map((days) => azure.pull(REPOSITORY, { author: 'you', createdAt: NOW - days * DAY }));
    for (const pull of [old, recent]) pull.thread('Kim', 'Why?');
    await setUp(azure, { typed: REPOSITORY });
    expect(await scanned()).toMatchObject({ awaiting: [{}], older: [{}], snapshot: { pulls: { length: 112 } } });
    recent.status = 'completed';
    expect((await scanned()).awaiting).toEqual([]);
  });

  it('keeps the item of a repository that disappears from its project', async () => {
    const azure = await startAzureDevOps();
    azure.repository('Shop/other');
    azure.pull('Shop/app', { author: 'you' }).thread('Kim', 'Why?');
    await setUp(azure, { typed: 'Shop' });
    await scanned();
    azure.repositories.pop();
    expect(await scanned()).toMatchObject({ awaiting: [{ stale: true }], badge: { text: '1!' } });
  });

  it('has what is asked of a ticked group beside the report, until anybody answers', async () => {
    const azure = await startAzureDevOps();
    const pull = azure.pull(REPOSITORY, { author: 'Kim' });
    pull.reviewer(azure.identity('Tax Team', 'vssgp').name, { required: true });
    const thread = pull.thread('Kim', `${azure.mention('Tax Team')} which rate applies?`);
    await setUp(azure, { typed: REPOSITORY });
    const { viaTeam, snapshot } = await scanned();
    expect(viaTeam).toEqual([]);

    await changeSettings(() => ({ teams: [{ host: 'dev.azure.com', team: snapshot.pulls[0].verdict.teams[0] }] }));
    expect(await scanned()).toMatchObject({
      viaTeam: [{ blocking: false, items: [{ team: 'Tax Team' }] }],
      badge: { text: '' },
    });
    pull.reply(thread, 'Alex', 'The reduced one.');
    expect((await scanned()).viaTeam).toEqual([]);
  });
});

describe('signing in', () => {
  it.each([null, 200, 203])('fails with a bad token, also when a sign-in page comes with status %s', async (status) => {
    const azure = Object.assign(await startAzureDevOps(), { signInPageStatus: status });
    expect((await signIn(signInTo(azure, { value: 'x'.repeat(52) }))).problem.cause).toBe('token-rejected');
  });

  it.each([
    ['token-rejected', { status: 302, headers: { location: 'https://login.example.com' }, body: '' }],
    [
      'token-rejected',
      {
        body: { authenticatedUser: { id: 'a', descriptor: 'System:PublicAccess;a', providerDisplayName: 'Anonymous' } },
      },
    ],
    [
      'token-expired',
      { status: 401, body: { typeKey: 'AccessCheckException', message: 'The token used has expired.' } },
    ],
    ['token-rejected', { status: 203, body: {} }],
    ['rate-limited', { status: 429, headers: { 'retry-after': '30' }, body: {} }],
  ])('gives %s for %j', async (cause, reply) => {
    const azure = Object.assign(await startAzureDevOps(), { intercept: () => reply });
    expect((await signIn(signInTo(azure))).problem.cause).toBe(cause);
  });

  it('does not take the sign-in page for a comment that was deleted', async () => {
    const azure = Object.assign(await startAzureDevOps(), { signInPageStatus: 200 });
    const { value: pull } = await readAt(readerOf(azure), azure.pull(REPOSITORY, { author: 'you' }));
    const writer = openWriter({ ...signInTo(azure, { value: 'x'.repeat(52) }), expiresAt: null });
    await expect(writer.remove(pull, '1|1')).rejects.toThrow('token-rejected');
  });

  it('works on a server that stops at version 5.0', async () => {
    const azure = Object.assign(await startAzureDevOps('https://tfs.sample.test:8080/tfs/main'), { highestVersion: 5 });
    const pull = azure.pull(REPOSITORY, { author: 'you' });
    pull.thread(azure.identity('Kim', 'win').name, 'Why?');
    await setUp(azure, { typed: pull.url });
    expect((await scannedItem()).item.url).toBe(`${pull.url}?discussionId=1`);
  });
});
