import { expect, it } from 'vitest';
import { readConversation } from '@/lib/integrations/forges/sync/conversation-store';
import { readThreadCode } from '@/lib/integrations/forges/thread-code';
import { scanned, setUp, start } from '@/tests/support/forges';
import { samples } from '@/tools/simulators/sample';
import { SHOWCASE } from '@/tools/simulators/sample-day';

it("fills every view of the demo's inbox, with code on every forge", async () => {
  const network = await start();
  const forges = samples();
  network.services = forges.map(({ service }) => service);
  for (const { service, account, repositories } of forges) {
    const { token: value, organisation } = account;
    await setUp(service, { token: { value }, organisation, typed: repositories.join('\n') });
  }
  const { pulls } = (await scanned()).snapshot;
  const all = (list) => pulls.flatMap(({ verdict }) => verdict[list] ?? []);

  const requests = all('requests').filter(({ doubt }) => !doubt);
  expect(requests.length).toBeGreaterThan(20);
  expect(requests.filter(({ blocking }) => blocking)).toHaveLength(2);
  expect(requests.find(({ words }) => words.includes(SHOWCASE.words)).askingWords).toContain(SHOWCASE.words);
  expect(all('requests').filter(({ doubt }) => doubt).length).toBeGreaterThan(1);
  expect(all('promises').length).toBeGreaterThan(1);
  expect(new Set(all('sentRequests').map(({ answer }) => Boolean(answer)))).toEqual(new Set([true, false]));
  for (const fact of ['required', 'askedAgain', 'team'])
    expect(all('reviewRequested').some((review) => review[fact])).toBe(true);

  const forgesWithCode = new Set();
  for (const pull of await Promise.all(pulls.map(readConversation)))
    for (const thread of pull.threads.filter(({ path }) => path)) {
      const { value } = await readThreadCode(pull, thread);
      expect(value.lines.some(({ isCommented }) => isCommented)).toBe(true);
      forgesWithCode.add(pull.repository.forge);
    }
  expect(forgesWithCode.size).toBe(forges.length);
});
