// A made-up working day for the demo: requests with code, reviews to give, promises, and questions to other people.
import { HOUR } from '@/lib/core/utils/time';
import type { AzureDevOpsSimulator } from './azure-devops';
import type { GitHubSimulator } from './github';
import type { Pull } from './github/pull';
import type { GitLabSimulator } from './gitlab';
import {
  ADDRESS_FORM,
  CACHE,
  filesOf,
  on,
  PARCELS,
  PROBE,
  QUEUE_ALERT,
  REMINDERS,
  REMINDERS_MIGRATION,
  RETENTION,
  type SampleFile,
  TAX,
  TOTALS,
  TOTALS_TEST,
  WEBHOOKS,
} from './sample-day-code';

export const YOU = 'sample-you';
export const SHOP = 'sample-org/shop';
export const PLATFORM = 'sample-org/platform';
const [ALEX, KIM, NOOR, ROBIN] = ['sample-alex', 'sample-kim', 'sample-noor', 'sample-robin'] as const;

/** The pull request that the demo opens the inbox on, and some words of its request. */
export const SHOWCASE = { title: 'Cache order totals', words: 'Could you compare with' };

/** A time so many hours ago, under both of the names that the simulators have for it. */
export function ago(hours: number): { createdAt: number; at: number } {
  const at = Date.now() - hours * HOUR;
  return { createdAt: at, at };
}

const suggestion = (code: string): string => `\n\n\`\`\`suggestion\n${code}\n\`\`\``;

/** Each of these functions returns the address of a pull request with something to mark. */
export function addGitHubDay(github: GitHubSimulator): string {
  function open(
    repository: string,
    number: number,
    title: string,
    author: string,
    hours: number,
    files: SampleFile[] = [],
  ): Pull {
    github.commit(repository, filesOf('before', files));
    const pull = github.pull(repository, { number, title, author, ...ago(hours) });
    if (files.length) pull.pushFiles(filesOf('after', files), ago(hours));
    return pull;
  }
  const totals = open(SHOP, 418, SHOWCASE.title, YOU, 50, [TOTALS, CACHE, TOTALS_TEST]);
  totals.comment(
    github.user('sample-ci[bot]', { type: 'Bot' }),
    `@${YOU} could you check the coverage report?`,
    ago(49),
  );
  reviewTotals(totals);
  reviewAddressForm(open(SHOP, 415, 'Suggest addresses at checkout', YOU, 70, [ADDRESS_FORM]));
  reviewParcels(open(PLATFORM, 90, 'Track parcels in batches', YOU, 28, [PARCELS]));

  const refunds = open(SHOP, 412, 'Refund partial orders', ALEX, 75);
  refunds.review(YOU, 'CHANGES_REQUESTED', 'A refund can exceed what was paid. Please cap it.', ago(52));
  refunds.comment(ALEX, 'Refunds are capped now, with a test. Could you take another look?', ago(27));
  refunds.requestReview(YOU, ago(27));
  refunds.branch.size = { files: 6, additions: 184, deletions: 37 };

  const queue = open(PLATFORM, 88, 'Move invoices to the new queue', KIM, 30);
  const format = '```json\n{ "invoiceId": "inv_42", "total": 1200, "currency": "EUR" }\n```';
  queue.comment(KIM, `The producer now sends this:\n\n${format}\n\n@${YOU} is the message format final?`, ago(5));

  const logs = open(PLATFORM, 91, 'Keep audit logs for longer', ROBIN, 8, [RETENTION]);
  const period = logs.thread(YOU, 'Thirty days is too short for an audit.', { ...on(RETENTION, ': 30'), ...ago(6) });
  logs.reply(period, ROBIN, 'Which do you prefer, 90 days or a year?', ago(1));

  const retries = open(PLATFORM, 86, 'Back off when a webhook fails', NOOR, 55, [WEBHOOKS]);
  retries.thread(YOU, 'Should we retry after a 4xx at all?', { ...on(WEBHOOKS, 'response.ok', 2), ...ago(49) });
  const attempts = retries.thread(YOU, 'How long is the longest wait?', { ...on(WEBHOOKS, 'sleep'), ...ago(48) });
  retries.reply(attempts, NOOR, '`MAX_ATTEMPTS` is 6, so the last wait is 32 seconds.', ago(2));

  const image = open(PLATFORM, 93, 'Upgrade the base image', KIM, 2);
  image.requestReview(YOU, ago(2));
  image.branch.size = { files: 2, additions: 4, deletions: 4 };

  const vouchers = open(SHOP, 416, 'Let a voucher pay part of an order', NOOR, 66);
  vouchers.review(YOU, 'APPROVED', '', ago(40));
  vouchers.push(NOOR, ago(7));
  vouchers.requestReview(YOU, ago(7));
  vouchers.branch.size = { files: 14, additions: 412, deletions: 96 };

  const fees = open(SHOP, 420, 'Show card fees at checkout', ROBIN, 12);
  fees.requestReview('sample-org/payments', ago(12));
  fees.comment(ROBIN, '@sample-org/payments is the fee the same in every currency?', ago(11));
  fees.branch.size = { files: 5, additions: 88, deletions: 12 };
  fees.checks = 'FAILURE';

  const labels = Object.assign(open(PLATFORM, 92, 'Print shipping labels in bulk', ALEX, 6), { draft: true });
  labels.requestReview(YOU, ago(6));
  labels.branch.size = { files: 9, additions: 236, deletions: 8 };
  labels.checks = 'PENDING';
  return totals.url;
}

function reviewTotals(pull: Pull): void {
  const free = pull.thread(KIM, 'Can a total ever be 0?', { ...on(TOTALS, 'if (cached)'), ...ago(48) });
  pull.reply(free, YOU, 'Yes, when a voucher covers the whole order.', ago(47));
  pull.reply(
    free,
    KIM,
    `Thanks! ${SHOWCASE.words} \`undefined\` here? As it is, free orders are added up again on every call.` +
      suggestion('  if (cached !== undefined) return cached;'),
    ago(46.5),
  );
  pull.thread(KIM, 'What clears the cache when `applyDiscount` runs?', { ...on(TOTALS, 'Math.min'), ...ago(46) });
  pull.thread(KIM, 'Tax is worked out on the price before the discount here. Is that intentional?', {
    ...on(TOTALS, 'const net', 2),
    ...ago(45),
  });
  pull.thread(
    ALEX,
    'This adds seconds to milliseconds, so entries expire almost at once. Please convert it.' +
      suggestion('    const expiresAt = Date.now() + this.options.ttlSeconds * 1000;'),
    { ...on(CACHE, 'const expiresAt'), ...ago(26) },
  );
  pull.thread(ALEX, 'Nothing ever removes an expired entry. Can you put a limit on the size of this map?', {
    ...on(CACHE, 'readonly entries'),
    ...ago(26),
  });
  pull.thread(ALEX, 'Please remove this log line before merging.', { ...on(CACHE, 'console.log'), ...ago(25) });
  pull.thread(NOOR, 'This passes without the cache too. Could you assert that `taxOn` is called only once?', {
    ...on(TOTALS_TEST, 'same total twice', 4),
    ...ago(21),
  });
  pull.comment(ALEX, 'Please add the new setting to the runbook.', ago(3));

  // None of these awaits the user: a closed question, a nit, a promise and a remark.
  const naming = pull.thread(ALEX, 'Why a second map?', { ...on(CACHE, 'readonly ordersByCustomer'), ...ago(45) });
  pull.reply(naming, YOU, 'It finds all the orders of one customer.', ago(44));
  pull.reply(naming, ALEX, 'Makes sense, thanks.', ago(43));
  pull.thread(ALEX, 'nit: `ids` would be shorter, feel free to ignore.', {
    ...on(CACHE, 'const orderIds'),
    ...ago(42),
  });
  const ttl = pull.thread(KIM, 'Can the five minutes be a setting?', { ...on(TOTALS, 'ttlSeconds'), ...ago(46) });
  pull.reply(ttl, YOU, 'Good idea. I will move it to the config tomorrow.', ago(44));
  pull.comment(NOOR, 'I am not sure the mobile client expects this shape.', ago(20));
  // The name alone is in doubt, so that "Not sure" holds something with either classifier.
  pull.comment('sample-robot', 'Could you confirm that the totals match the nightly export?', ago(6));
}

function reviewAddressForm(pull: Pull): void {
  const race = pull.thread(ROBIN, 'This sends a request on every key press. Can we debounce it?', {
    ...on(ADDRESS_FORM, 'useEffect', 4),
    ...ago(68),
  });
  const abort = [
    '```tsx',
    'useEffect(() => {',
    '  const controller = new AbortController();',
    '  lookUpAddress(query, controller.signal).then(setMatches);',
    '  return () => controller.abort();',
    '}, [query]);',
    '```',
  ].join('\n');
  const replies = [
    [YOU, 'The client already waits 150 ms before it sends anything, so most key presses never leave the page.', 66],
    [ROBIN, 'Ah, I had missed that. The number of requests is fine then.', 65],
    [KIM, 'There is a second problem: answers can arrive out of order, and the slower one wins.', 51],
    [YOU, 'I could not reproduce that locally. The lookup answers in about 20 ms here.', 50],
    [KIM, 'It shows on a throttled connection:\n\n1. Type `Mill`\n2. Add ` Lane`\n3. The list goes back to `Mill`', 48],
    [YOU, 'Reproduced, thanks. Dropping stale answers by a counter works.', 47],
    [
      KIM,
      `A counter still lets the old request run, and we pay for each lookup. I had this in mind:\n\n${abort}\n\nCould you abort the request instead?`,
      4,
    ],
  ] as const;
  for (const [author, body, hours] of replies) pull.reply(race, author, body, ago(hours));

  const keyboard = pull.thread(
    NOOR,
    'A `div` cannot be reached by keyboard. Could you make it a button?' +
      suggestion('        <button key={match.id} type="button" onClick={() => onChange(match)}>{match.label}</button>'),
    { ...on(ADDRESS_FORM, '<div'), ...ago(30) },
  );
  keyboard.outdated = true;
  pull.comment(YOU, `@${ROBIN} which countries does the lookup service cover?`, ago(29));
}

function reviewParcels(pull: Pull): void {
  pull.thread(ROBIN, 'This swallows every error, even a typo of ours. Can you catch only `CourierError`?', {
    ...on(PARCELS, 'except Exception', 2),
    ...ago(7),
  });
  pull.thread(NOOR, 'Does the courier promise to answer in the order that we ask in?', {
    ...on(PARCELS, 'zip('),
    ...ago(2),
  });
  const size = pull.thread(ROBIN, 'What happens with an empty list?', { ...on(PARCELS, 'range('), ...ago(24) });
  pull.reply(size, YOU, "Nothing is sent. I'll add a test for it before merging.", ago(23));
  pull.thread(KIM, 'Not sure that their sandbox takes 500 at once.', { ...on(PARCELS, '=500'), ...ago(9) });
}

export function addAzureDevOpsDay(azure: AzureDevOpsSimulator, repository: string, you: string): string {
  const [dana, lee] = ['Sample Dana', 'Sample Lee'];
  azure.commit(repository, filesOf('before', [TAX]));
  const tax = azure.pull(repository, { title: 'Round tax per line', author: dana, ...ago(40) });
  tax.pushFiles(filesOf('after', [TAX]), ago(40));
  const question = `${azure.mention(you)} should a credit note round the same way? I can't finish this until you confirm.`;
  tax.thread(dana, question, { ...on(TAX, 'CreditNote'), ...ago(20) });
  tax.thread(azure.identity('Sample Build Service', 'svc').name, 'Could you look at the warnings?', ago(19));

  const reminders = azure.pull(repository, { title: 'Remind customers of overdue invoices', author: you, ...ago(32) });
  reminders.pushFiles(filesOf('after', [REMINDERS, REMINDERS_MIGRATION]), ago(32));
  reminders.thread(
    lee,
    `Due dates are stored in UTC. Please use \`UtcNow\` here too.${suggestion('        var cutoff = DateTime.UtcNow.AddDays(-14);')}`,
    { ...on(REMINDERS, 'var cutoff'), ...ago(22) },
  );
  reminders.thread(lee, 'If the mailer throws halfway, do the first customers get a second reminder on the next run?', {
    ...on(REMINDERS, 'foreach', 5),
    ...ago(22),
  });
  reminders.thread(dana, 'The table has 40 million rows. Can you build this index online?', {
    ...on(REMINDERS_MIGRATION, 'CREATE INDEX', 3),
    ...ago(8),
  });
  reminders.thread(dana, 'I am not sure finance has agreed to fourteen days.', ago(4));
  const paging = reminders.thread(dana, 'Could you read these in pages?', { ...on(REMINDERS, 'ToList'), ...ago(27) });
  reminders.reply(paging, you, 'Will do, right after the release.', ago(26).at);

  const ledger = azure.pull(repository, { title: 'Close the ledger at month end', author: lee, ...ago(26) });
  ledger.requestReview(you, ago(26));
  ledger.reviewer(you, { required: true });
  ledger.branch.size = { files: 7, additions: 150, deletions: 20 };
  ledger.postStatus('succeeded');
  return tax.url;
}

export function addGitLabDay(gitlab: GitLabSimulator, project: string): string {
  gitlab.commit(project, filesOf('before', [QUEUE_ALERT, PROBE]));
  const alerts = gitlab.pull(project, { title: 'Alert on queue depth', author: YOU, ...ago(60) });
  alerts.pushFiles(filesOf('after', [QUEUE_ALERT]), ago(60));
  alerts.thread(NOOR, 'This fires on every deploy. Can you add a delay?', { ...on(QUEUE_ALERT, '> 1000'), ...ago(9) });
  alerts.thread(ROBIN, 'Does a deep queue have to wake somebody at night?', { ...on(QUEUE_ALERT, 'page'), ...ago(6) });
  alerts.thread(KIM, 'We had something like this on the old cluster, and it was noisy.', ago(5));

  const probe = gitlab.pull(project, { title: 'Time out slow health checks', author: YOU, ...ago(18) });
  probe.pushFiles(filesOf('after', [PROBE]), ago(18));
  const cancel = '\tctx, cancel := context.WithTimeout(ctx, 30*time.Second)\n\tdefer cancel()';
  probe.thread(ALEX, `This leaks a timer on each check. Please keep the cancel function.${suggestion(cancel)}`, {
    ...on(PROBE, 'WithTimeout'),
    ...ago(10),
  });
  probe.thread(ALEX, 'Could you wrap the error with `%w`, so that callers can tell a timeout?', {
    ...on(PROBE, 'Errorf'),
    ...ago(10),
  });
  probe.requestReview(KIM, ago(17));
  probe.thread(YOU, `@${KIM} can you confirm that 30 seconds is enough for the search cluster?`, ago(16));
  return alerts.url;
}
