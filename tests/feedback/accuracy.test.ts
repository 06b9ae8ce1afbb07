// Holds the engine to the figures of docs/accuracy.md, by the scorer that comes with the test data.
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { hasSharedData, NEEDS_SHARED_DATA, shared } from '../support/shared';

const LABELLED = shared('conversations/labelled.jsonl');

async function score(file, ...flags) {
  const evaluate = [process.execPath, '--import', 'tsx', 'scripts/evaluate.ts', ...flags];
  const args = [shared('conversations/score.mjs'), file, '--json', '--', ...evaluate];
  return JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
}

function setAside() {
  const folder = mkdtempSync(join(tmpdir(), 'set-aside-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const lines = readFileSync(LABELLED, 'utf8').trim().split('\n');
  writeFileSync(
    join(folder, 'cases.jsonl'),
    lines.filter((line) => Number.parseInt(JSON.parse(line).id, 16) % 3 === 0).join('\n'),
  );
  return join(folder, 'cases.jsonl');
}

/** The precision and recall in a row of the manual's table. */
function documented(row) {
  const cells = readFileSync('docs/accuracy.md', 'utf8')
    .split('\n')
    .find((line) => line.startsWith(`| ${row} |`));
  const [precision, recall] = cells.match(/\d\.\d\d/g).map(Number);
  return { precision, recall };
}

function expectAtLeast(measured, row) {
  for (const [name, figure] of Object.entries(documented(row))) {
    expect(Number(measured[name].toFixed(2)), `${name} of "${row}"`).toBeGreaterThanOrEqual(figure);
  }
}

describe.skipIf(!hasSharedData)(`accuracy (${NEEDS_SHARED_DATA})`, () => {
  it('is what the manual says on the set-aside third', async () => {
    const file = setAside();
    const [listed, withNotSure] = await Promise.all([score(file), score(file, '--not-sure')]);
    expectAtLeast(listed.items, '**The radar**');
    expectAtLeast(listed.asAuthor, 'On your own pull requests');
    expectAtLeast(listed.asOther, 'On other people’s');
    expectAtLeast(withNotSure.items, 'With "Not sure"');
  });

  it('finds what is blocking, and keeps nearly everything in sight with a short "Not sure"', async () => {
    const [listed, withNotSure] = await Promise.all([score(LABELLED), score(LABELLED, '--not-sure')]);
    expect(listed.blocking.hit).toBeGreaterThanOrEqual(8);
    expect(listed.blocking.falseAlarm).toBeLessThanOrEqual(2);
    expect(withNotSure.items.recall).toBeGreaterThanOrEqual(0.97);
    const sizeOf = ({ items }) => items.hit + items.falseAlarm;
    expect(sizeOf(withNotSure) - sizeOf(listed)).toBeLessThanOrEqual(sizeOf(listed) / 3);
  });
});
