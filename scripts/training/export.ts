// Writes every labelled conversation to a folder, in the form that the Python code trains on.

import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { COMMENT_TAGS, type Facts, SENTENCE_TAGS } from '@/lib/features/radar/engine/classifier/types';
import { readCases } from '@/tools/cases/cases';
import { readExampleFile, readExamples } from '@/tools/cases/examples';
import { type Labelled, readLabels } from '@/tools/cases/labels';
import { recordOf } from './inputs';

/** The conversations for which training records its own answers, so that a test can compare the engine's with them. */
export const PROBE_FILE = 'training/probe.txt';

type Source = 'example' | 'translated' | 'real' | 'real-once' | 'validation' | 'probe';

/** The real conversations are not part of the project. Without them, there are only the examples to train on. */
async function readReal(): Promise<[Source, Labelled][]> {
  const folder = join(process.env.RADAR_TEST_DATA ?? '../shared', 'conversations');
  if (!existsSync(folder)) {
    console.error(
      `${folder} does not exist, so training uses the examples alone, and the result will be less accurate.`,
    );
    console.error('To add the real conversations, set RADAR_TEST_DATA to the folder of test data.');
    return [];
  }
  const files = ['labelled.jsonl', 'unlabelled.jsonl.gz', 'unlabelled-more.jsonl.gz'];
  const cases = (await Promise.all(files.map((file) => readCases(join(folder, file))))).flat();
  const twice = await readLabels('training/labels/two-passes.txt', cases);
  const once = await readLabels('training/labels/one-pass.txt', cases);
  const isHeldOut = (each: Labelled): boolean => Number.parseInt(String(each.case.id), 16) % 9 === 0;
  return [
    ...twice.map((each): [Source, Labelled] => [isHeldOut(each) ? 'validation' : 'real', each]),
    ...once.map((each): [Source, Labelled] => ['real-once', each]),
  ];
}

export async function exportInputs(folder: string): Promise<void> {
  const isTranslated = (each: Labelled): boolean => /[/\\]languages[/\\]/.test(String(each.case.id));
  const examples = await readExamples('training/examples');
  const conversations: [Source, Labelled][] = [
    ...(await readExampleFile(PROBE_FILE)).map((each): [Source, Labelled] => ['probe', each]),
    ...examples.map((each): [Source, Labelled] => [isTranslated(each) ? 'translated' : 'example', each]),
    ...(await readReal()),
  ];
  const records = conversations.map(([source, each]) => ({
    source,
    owner: new URL(each.case.source).pathname.split('/')[1]?.toLowerCase(),
    ...recordOf(each),
  }));

  const candidates = records.flatMap((record) => record.candidates);
  const names = {
    sentenceTags: SENTENCE_TAGS,
    commentTags: COMMENT_TAGS,
    requestFacts: Object.keys(candidates[0]?.facts ?? {}),
    responseFacts: Object.keys(
      candidates.flatMap(({ responses }) => responses).find(({ facts }) => facts)?.facts ?? {},
    ),
  };
  const asNumbers = (key: string, value: Facts | null): unknown =>
    key === 'facts' && value ? Object.values(value).map(Number) : value;
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'names.json'), JSON.stringify(names));
  await writeFile(
    join(folder, 'conversations.jsonl'),
    records.flatMap((record) => (record.candidates.length ? `${JSON.stringify(record, asNumbers)}\n` : [])),
  );
}
