// If one of these fails, the code that feeds the classifiers has changed: train them again (training/README.md).
import { readdirSync, statSync } from 'node:fs';
import { expect, it } from 'vitest';
import { embeddingFrom, keyOf } from '@/lib/features/radar/engine/classifier/combined';
import { headsOf } from '@/lib/features/radar/engine/classifier/heads';
import { parseTensors } from '@/lib/features/radar/engine/classifier/tensors';
import { differencesFromTraining, readProbe } from '@/scripts/training/probe';
import { hasEncoder, NEEDS_ENCODER } from '@/tests/support/judging';
import { NGRAM, readModel } from '@/tools/cases/classifiers';
import { loadEncoderInNode } from '@/tools/encoder/load';

it('gives the n-gram model the inputs that it was trained on', async () => {
  expect(differencesFromTraining(readModel('ngram'), await readProbe(), NGRAM, 0.001)).toEqual([]);
});

it('notices a change to a fact, or to how text is prepared', async () => {
  const differencesAfter = async (change) => {
    const records = await readProbe();
    change(records[0]);
    return differencesFromTraining(readModel('ngram'), records, NGRAM, 0.001);
  };
  const flipFact = ({ candidates }) => {
    for (const { facts } of candidates) facts.viewerOwns = !facts.viewerOwns;
  };
  const renameViewer = ({ texts }) => {
    for (const text of texts) text.sentences = text.sentences.map((each) => each.replaceAll('Sam', 'Viewer'));
  };
  expect(await differencesAfter(flipFact)).not.toEqual([]);
  expect(await differencesAfter(renameViewer)).not.toEqual([]);
});

it.skipIf(!hasEncoder)(`answers with the quantised encoder nearly as training did (${NEEDS_ENCODER})`, async () => {
  const [records, encoder] = [await readProbe(), await loadEncoderInNode()];
  const heads = headsOf(parseTensors(readModel('encoder-heads')));
  const embeddings = new Map();
  for (const text of records.flatMap(({ texts }) => texts))
    embeddings.set(keyOf(text), embeddingFrom(heads, await encoder.embed(text)));
  const classifier = heads.classifierOver((input) => embeddings.get(keyOf(input)));
  expect(differencesFromTraining(readModel('encoder-heads'), records, classifier, 0.08)).toEqual([]);
});

it('keeps the weights in the repository within 8 MB', () => {
  const sizes = readdirSync('models').map((name) => statSync(`models/${name}`).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(8_000_000);
});
