import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { hasEncoder, NEEDS_ENCODER } from '@/tests/support/judging';

const CASE = JSON.stringify({
  id: 'sample',
  source: 'https://github.com/sample/app/pull/7',
  pr: { title: 'Sample', author: 'you', draft: false, createdAt: '2020-01-01T00:00:00Z', requestedReviewers: [] },
  viewers: ['you', 'kim'],
  comments: [
    {
      id: 5,
      kind: 'issue-comment',
      author: 'kim',
      authorType: 'User',
      createdAt: '2020-01-02T00:00:00Z',
      body: 'Why?',
    },
  ],
});

function evaluate(content, options = ['--classifier', 'ngram'], env = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'cases-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'cases.jsonl'), content);
  return spawnSync(
    process.execPath,
    ['--import', 'tsx', 'scripts/evaluate.ts', ...options, join(folder, 'cases.jsonl')],
    {
      encoding: 'utf8',
      env: { ...process.env, ...env },
    },
  );
}

it('prints a line for each item, also from a file saved on Windows', () => {
  expect(evaluate(`\uFEFF${CASE}\r\n\r\n`).stdout).toBe('{"case":"sample","viewer":"you","id":5,"blocking":false}\n');
});

it('also prints promises and sent requests, if asked to', () => {
  const { stdout } = evaluate(CASE, ['--classifier', 'ngram', '--own']);
  expect(stdout.trim().split('\n').map(JSON.parse)).toEqual([
    { case: 'sample', viewer: 'you', id: 5, blocking: false },
    { case: 'sample', viewer: 'kim', id: 5, list: 'waiting', askedOf: ['you'] },
  ]);
});

it('names the line and field of a bad case, and prints no items', () => {
  const { status, stdout, stderr } = evaluate(`${CASE}\n${CASE.replace('issue-comment', 'remark')}`);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toContain('line 2, comments.0.kind');
});

it.skipIf(!hasEncoder)(`uses the encoder unless it is told not to (${NEEDS_ENCODER})`, () => {
  const traceBy = (...options) =>
    evaluate(CASE.replace('Why?', 'Hm, das Feld bleibt leer'), ['--trace', ...options]).stdout;
  expect(traceBy()).toBe(traceBy('--classifier', 'encoder'));
  expect(traceBy()).not.toBe(traceBy('--classifier', 'ngram'));
});

it('goes on without the encoder, and says so, unless it was asked for', () => {
  const missing = {
    RADAR_ENCODER: '',
    RADAR_BASE_MODEL: 'no-such-folder',
    XDG_CACHE_HOME: join(tmpdir(), 'no-such-cache'),
  };
  const { stdout, stderr } = evaluate(CASE, [], missing);
  expect(stdout).toContain('"id":5');
  expect(stderr).toContain('n-gram model alone');
  expect(evaluate(CASE, ['--classifier', 'encoder'], missing)).toMatchObject({ status: 1, stdout: '' });
  expect(evaluate(CASE, ['--classifier', 'regex']).stderr).toContain('There is no classifier "regex"');
});

it('traces the text, facts, probabilities and rule, and lets no control character through', () => {
  const { stdout } = evaluate(CASE.replace('Why?', 'Why, @you? \\u001b[2J\\u009b'), [
    '--trace',
    '--classifier',
    'ngram',
  ]);
  expect(stdout).toMatch(/text: +"Why, @Sam\?" +asks [\d.]+/);
  expect(stdout).toMatch(/facts: viewerOwns .*namesViewer/);
  expect(stdout).toMatch(/asks the viewer: [\d.]+\n +rule: +listed, as mention/);
  expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});
