// Lints and type-checks the Python code, and proves that it trains a usable model from the examples alone.

import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { ngramClassifierOf } from '@/lib/features/radar/engine/classifier/ngram';
import { runScript } from '../support/run-script';
import { exportCommitments, exportInputs } from './export';
import { differencesFromTraining, readProbe } from './probe';
import { runPython } from './python';

const FOLDER = resolve('.output/training-check');

await runScript(async () => {
  runPython('ruff', 'check');
  runPython('ruff', 'format', '--check');
  runPython('mypy', 'classifiers');

  await exportInputs(FOLDER, null);
  await exportCommitments(FOLDER, null);
  runPython('classifiers', 'ngram', '--inputs', FOLDER, '--out', FOLDER);
  const weights = await readFile(resolve(FOLDER, 'ngram.safetensors'));
  const [records, classifier] = [await readProbe(), ngramClassifierOf(weights)];
  const differences = differencesFromTraining(weights, records, classifier, 0.001);
  if (differences.length) throw new Error(`The engine and the training code disagree.\n${differences.join('\n')}`);

  const asksIn = (sentence: string): number =>
    classifier.tagSentences({ position: 'reviewer comment', sentences: [sentence] })[0]?.asks ?? 0;
  if (asksIn('Could you add a test?') < 0.5 || asksIn('Looks good, thanks!') > 0.5)
    throw new Error('The model that was trained cannot tell a request from thanks.');
});
