import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { parseTensors } from '@/lib/features/radar/engine/classifier/tensors';
import { SENTENCE_TAGS } from '@/lib/features/radar/engine/classifier/types';
import { recordOf } from '@/scripts/training/inputs';
import { caseWith, top } from '@/tests/support/conversation';
import { hasSharedData, NEEDS_SHARED_DATA, shared } from '@/tests/support/shared';
import { readCases } from '@/tools/cases/cases';
import { readModel } from '@/tools/cases/classifiers';
import { readExampleFile, readExamples } from '@/tools/cases/examples';
import { readLabels } from '@/tools/cases/labels';

function fileWith(content) {
  const folder = mkdtempSync(join(tmpdir(), 'training-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'file.txt'), content);
  return join(folder, 'file.txt');
}

it('gives each sentence its tags, and each later comment its label', async () => {
  const [example] = await readExampleFile(
    fileWith(
      [
        '1 rev1 opens: Nice. [[answer,blocked|I am stuck until I know why.]] => author!>3',
        '2 author replies 1: [[stall|Let me check.]]',
        '3 author replies 1: For speed.',
      ].join('\n'),
    ),
  );
  const { texts, candidates, awaits } = recordOf(example);
  const tagsOf = (labels) => SENTENCE_TAGS.filter((_tag, at) => labels[at] === 1);
  expect(texts[0].sentences).toEqual(['Nice.', 'I am stuck until I know why.']);
  expect(texts[0].sentenceTags.map(tagsOf)).toEqual([[], ['asks', 'answer', 'blocked']]);
  expect(texts[1].commentTags).toEqual([1, 0]);
  expect(candidates[0]).toMatchObject({ asks: 1, responses: [{ closes: 0 }, { closes: 1 }] });
  expect(awaits).toEqual([0, 0]);
});

it('names the line of a tag that does not exist', async () => {
  await expect(readExampleFile(fileWith('1 rev1 says: [[question|Why?]]'))).rejects.toThrow(
    'line 1: "question" is no tag',
  );
});

it('has no held-out conversation of several comments among its examples', async () => {
  const textOf = ({ comments }) => comments.map(({ body }) => body.toLowerCase()).join('\n');
  const examples = new Set((await readExamples('training/examples')).map((each) => textOf(each.case)));
  const heldOut = await Promise.all(
    readdirSync('training/held-out').map((name) => readCases(`training/held-out/${name}`)),
  );
  const longer = heldOut.flat().filter(({ comments }) => comments.length > 1);
  expect(longer.length).toBeGreaterThan(200);
  expect(longer.map(textOf).filter((text) => examples.has(text))).toEqual([]);
});

it('reads examples saved on Windows, and names the line of a bad one', async () => {
  const [{ marks }] = await readExampleFile(
    fileWith('\uFEFF1 rev1 says: Why? => author>2 \r\n 2 author says: Speed.\r\n'),
  );
  expect(marks).toEqual([{ viewer: 'author', comment: 1, closedBy: 2, blocking: false, sure: true }]);
  await expect(readExampleFile(fileWith('1 rev1 says: Why?\n3 author says: Speed.'))).rejects.toThrow(
    'line 2: expected comment 2',
  );
});

it('names the line of a label that fits no case', async () => {
  const cases = [{ ...caseWith([top('kim', 'Why?')]), viewers: ['you'] }];
  await expect(readLabels(fileWith('sample 1:1\nsample 2:1'), cases)).rejects.toThrow('line 2: "2:1"');
  await expect(readLabels(fileWith('other -'), cases)).rejects.toThrow('no case other');
});

it.skipIf(!hasSharedData)(
  `is taught nothing of the set-aside third, and keeps no name (${NEEDS_SHARED_DATA})`,
  async () => {
    const labelled = await readCases(shared('conversations/labelled.jsonl'));
    const taught = readdirSync('training/labels')
      .filter((name) => !name.endsWith('-held-out.txt'))
      .flatMap((name) => readFileSync(`training/labels/${name}`, 'utf8').match(/^\w+/gm));
    const setAside = new Set(labelled.flatMap(({ id }) => (Number.parseInt(id, 16) % 3 === 0 ? id : [])));
    expect(taught.length).toBeGreaterThan(8000);
    expect(taught.filter((id) => setAside.has(id))).toEqual([]);

    const words = new Set(parseTensors(readModel('ngram')).metadata.ngrams.split(/[\t ]/));
    expect(words).toContain('please');
    const people = labelled.flatMap(({ viewers }) => viewers.map((login) => login.match(/^[a-z]+/)?.[0]));
    // Some of the pseudonyms are ordinary words, one of them in Portuguese.
    expect([...new Set(people)].filter((name) => words.has(name)).sort()).toEqual(['dev', 'uma', 'will']);
  },
);
