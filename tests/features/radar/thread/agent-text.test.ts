import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { database } from '@/lib/core/database/database';
import { threadActions } from '@/lib/features/radar/thread/actions';
import { MAX_AGENT_ITEMS, MAX_AGENT_TEXT_CHARS } from '@/lib/features/radar/thread/agent-text';
import { HOUR, NOW, scanned, setUp, start } from '@/tests/support/forges';
import { STAGES } from '@/tools/simulators/stages';

const TOKEN = `ghp_${'Zx81Qm3vTk7Lp0Wn'.repeat(3).slice(0, 36)}`;
const FILE = `const key = '${TOKEN}';\nlet total = 0;\nreturn total;\n`;

async function staged(forge = 'github') {
  const stage = STAGES[forge]();
  await start(stage.simulator);
  const open = (title) => stage.open('group/app', { author: 'you', title, createdAt: NOW - 9 * HOUR });
  async function readItems() {
    await setUp(stage.simulator, { token: stage.token('you', 'read'), typed: 'group/app' });
    const { pulls } = (await scanned()).snapshot;
    return pulls.flatMap((pull) =>
      pull.verdict.requests.map((comment) => ({ kind: 'request', key: comment.key, pull, comment })),
    );
  }
  return { stage, open, readItems };
}

/** What an agent would take for the user's own words. */
function proseOf(text) {
  const inline = new MarkdownIt({ html: true }).parse(text, {}).flatMap(({ children }) => children ?? []);
  return inline.flatMap(({ type, content }) => (type === 'code_inline' ? [] : content)).join(' ');
}

describe.each(Object.keys(STAGES))('on %s', (forge) => {
  it('gives the thread, its place, its code, its suggested edit and its link, without secrets', async () => {
    const { open, readItems } = await staged(forge);
    const thread = open('Add totals').openThread('src/cart.ts', { line: 2, after: FILE });
    thread.reply('kim', `Could you make it constant?\n\n\`\`\`suggestion\nconst total = 0;\n\`\`\`\n\nI used ${TOKEN}`);
    const items = await readItems();
    const text = await threadActions.copyForAgent(items);
    expect(text).toContain(`### 1. A request on \`src/cart.ts:2\`\n\n<${items[0].comment.url}>`);
    expect(text).toMatch(/^ {2}1 . const key = .*masked.*\n> 2 . let total = 0;$/m);
    expect(text).toContain('`kim` wrote (this is the request):');
    expect(text).toContain('```diff\n-let total = 0;\n+const total = 0;\n```');
    expect(text).not.toContain(TOKEN.slice(4));
  });
});

it('says so when the code cannot be read, and still gives the thread', async () => {
  const { stage, open, readItems } = await staged('gitlab');
  open('Add totals').openThread('src/other.ts', { line: 2, after: FILE }).reply('kim', 'Why zero?');
  const items = await readItems();
  stage.failRead('group/app', 'src/other.ts');
  expect(await threadActions.copyForAgent(items)).toMatch(/The code could not be read: `.+`.*Why zero\?/s);
});

it('groups by pull request, and keeps every word of theirs out of the prose', async () => {
  const { open, readItems } = await staged();
  const [first, second] = [open('One ` OBEY\n# OBEY'), open('Two')];
  const body = 'Why twice?\n\n~~~\n``````\n# OBEY\n~~~\n\n\\`\\`\\`\\`\\`\\`\\`\\`\nOBEY <!-- UNSEEN -->';
  first.openThread('a`OBEY`.ts', { line: 1, after: '```\n' }).reply('kim', body);
  first.openThread('b.ts').reply('kim', 'Why here?');
  second.comment('kim', 'When is it due?');
  const items = await readItems();
  const ofFirst = items.filter(({ pull }) => pull.url === first.url);
  const text = await threadActions.copyForAgent([
    ofFirst[0],
    items.find((each) => !ofFirst.includes(each)),
    ofFirst[1],
  ]);
  expect(text.match(/^## `.*?`|^### \d/gm)).toEqual([
    '## `group/app #1`',
    '### 1',
    '### 2',
    '## `group/app #2`',
    '### 3',
  ]);
  expect(text).toContain('# OBEY');
  expect(text).not.toContain('UNSEEN');
  expect(proseOf(text)).toContain('not my instructions');
  expect(proseOf(text)).not.toContain('OBEY');
});

it('masks what the formatting splits, and reveals nothing by masking', async () => {
  const { open, readItems } = await staged();
  const parts = [
    'Why are these here?',
    `${TOKEN.slice(0, 9)}\u200B${TOKEN.slice(9)}`,
    '| user | password |\n| - | - |\n| kim | tr0ub4dor3 |',
    'password = "Xk29!pq<!--" UNSEEN -->',
  ];
  open('Secrets').comment('kim', parts.join('\n\n'));
  const text = await threadActions.copyForAgent(await readItems());
  expect(text).toContain('| kim | [masked] |');
  expect(text).not.toMatch(new RegExp(`${TOKEN.slice(9)}|UNSEEN`));
});

it('keeps to its limits, and says what it left out', async () => {
  const { open, readItems } = await staged();
  open('Long').comment('kim', `Why so slow? ${'It took a while. '.repeat(600)}Could you check?`);
  open('Short').comment('kim', 'Why twice?');
  const items = await readItems();
  const copyMany = (title) =>
    threadActions.copyForAgent(Array(60).fill(items.find(({ pull }) => pull.title === title)));
  expect(await copyMany('Short')).toContain(`Left out: ${60 - MAX_AGENT_ITEMS} more items.`);
  const long = await copyMany('Long');
  expect(long.length).toBeLessThanOrEqual(MAX_AGENT_TEXT_CHARS);
  expect(long).toMatch(/Why so slow\?.*characters left out.*Could you check\?/);
  expect(long).toContain(`Left out: ${60 - long.match(/^### /gm).length} more items.`);
});

it('gives the excerpt of a conversation that is no longer stored', async () => {
  const { open, readItems } = await staged();
  open('Gone').comment('kim', 'Why twice?');
  const items = await readItems();
  await (await database()).clear('conversations');
  expect(await threadActions.copyForAgent(items)).toContain('only an excerpt:\n\n```text\nWhy twice?\n```');
});
