// Writes every labelled conversation to a folder, in the form that the Python code trains on.

import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { COMMENT_TAGS, COMMITMENT_TAGS, type Facts, SENTENCE_TAGS } from '@/lib/features/radar/engine/classifier/types';
import type { Case } from '@/tools/cases/cases';
import { readExampleFile, readExamples } from '@/tools/cases/examples';
import { type Labelled, readLabels } from '@/tools/cases/labels';
import { readRealCases } from '@/tools/cases/real-cases';
import { commitmentsInExample, readRealCommitments, textWithNgrams } from './commitments';
import { recordOf } from './inputs';

/** The conversations for which training records its own answers, so that a test can compare the engine's with them. */
export const PROBE_FILE = 'training/probe.txt';

type Source = 'example' | 'translated' | 'real' | 'real-once' | 'validation' | 'probe';

async function readReal(cases: Case[]): Promise<[Source, Labelled][]> {
  const twice = await readLabels('training/labels/two-passes.txt', cases);
  const once = await readLabels('training/labels/one-pass.txt', cases);
  const isHeldOut = (each: Labelled): boolean => Number.parseInt(String(each.case.id), 16) % 9 === 0;
  return [
    ...twice.map((each): [Source, Labelled] => [isHeldOut(each) ? 'validation' : 'real', each]),
    ...once.map((each): [Source, Labelled] => ['real-once', each]),
  ];
}

export async function exportInputs(folder: string, realConversations: string | null): Promise<void> {
  const isTranslated = (each: Labelled): boolean => /[/\\]languages[/\\]/.test(String(each.case.id));
  const examples = await readExamples('training/examples');
  const conversations: [Source, Labelled][] = [
    ...(await readExampleFile(PROBE_FILE)).map((each): [Source, Labelled] => ['probe', each]),
    ...examples.map((each): [Source, Labelled] => [isTranslated(each) ? 'translated' : 'example', each]),
    ...(realConversations ? await readReal(await readRealCases(realConversations)) : []),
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

/** Writes the sentences for the commitment heads, which are fitted once the rest of a classifier is trained. */
export async function exportCommitments(folder: string, realConversations: string | null): Promise<void> {
  const tagged = (await readExamples('training/examples')).filter((example) => example.tagged.length > 0);
  const examples = tagged.flatMap(commitmentsInExample);
  const real = realConversations
    ? await readRealCommitments('training/labels/commitments.txt', await readRealCases(realConversations))
    : [];
  const probe = (await readExampleFile(PROBE_FILE)).flatMap((each) => recordOf(each).texts.map(textWithNgrams));
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'commitments.json'), JSON.stringify({ tags: COMMITMENT_TAGS, examples, real, probe }));
}
