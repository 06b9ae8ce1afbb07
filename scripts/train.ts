// Trains the classifiers, and writes their weights to models/. training/README.md describes how.

import { existsSync } from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { prepareBaseFolder } from '@/tools/encoder/base-files';
import { BASE_MODEL } from '@/tools/encoder/base-model';
import { withUsage } from './support/arguments';
import { runScript } from './support/run-script';
import { exportCommitments, exportInputs } from './training/export';
import { runPython } from './training/python';

const USAGE = 'Usage: npm run train -- [--classifier encoder|ngram] [--refine | --commitments] [--check]';
const CLASSIFIERS = ['ngram', 'encoder'];
const INPUTS = resolve('.output/training/inputs');
const WEIGHTS = resolve('.output/training/weights');

/** The real conversations are not part of the project. */
function realConversationsFolder(): string | null {
  const folder = join(process.env.RADAR_TEST_DATA ?? '../shared', 'conversations');
  if (existsSync(folder)) return folder;
  console.error(
    `${folder} does not exist, so training uses the examples alone, and reads real conversations less well.\n` +
      'To add those, set RADAR_TEST_DATA to the folder of test data.',
  );
  return null;
}

await runScript(async () => {
  const { classifier, refine, commitments, check } = withUsage(USAGE, () => {
    const { values } = parseArgs({
      options: {
        classifier: { type: 'string' },
        refine: { type: 'boolean' },
        commitments: { type: 'boolean' },
        check: { type: 'boolean' },
      },
    });
    if (values.classifier !== undefined && !CLASSIFIERS.includes(values.classifier))
      throw new Error(`There is no classifier "${values.classifier}".`);
    if (values.refine && values.commitments) throw new Error('Give --refine or --commitments, not both.');
    return values;
  });
  await rm(WEIGHTS, { recursive: true, force: true });
  const realConversations = realConversationsFolder();
  await exportCommitments(INPUTS, realConversations);
  if (commitments) await cp('models', WEIGHTS, { recursive: true });
  else await exportInputs(INPUTS, realConversations);
  const start = commitments ? ['--commitments'] : refine ? ['--refine', resolve('models')] : [];
  for (const each of classifier ? [classifier] : CLASSIFIERS) {
    const base = each === 'encoder' ? ['--base', await prepareBaseFolder(BASE_MODEL)] : [];
    runPython('classifiers', each, '--inputs', INPUTS, '--out', WEIGHTS, ...base, ...start);
  }
  if (check) return;
  // The weights are copied last, so that a run which is interrupted leaves the old ones whole.
  await cp(WEIGHTS, 'models', { recursive: true });
  console.log('Wrote the weights to models/.');
});
