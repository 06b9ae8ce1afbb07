// Measures both classifiers on the sets that are never trained on, and fails if one falls below docs/accuracy.md.

import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type LabelledCase, readLabelledCases } from '@/tools/cases/cases';
import { type Judging, withEncoder, withNgrams } from '@/tools/cases/classifiers';
import { type Item, itemsOf } from '@/tools/cases/items';
import { itemsOfList, type OwnList, ownScoreOf, readOwnLabels } from '@/tools/cases/own-comments';
import { readRealCases } from '@/tools/cases/real-cases';
import { type Score, scoreOf } from '@/tools/cases/score';
import { runScript } from './support/run-script';

const REAL_FOLDER = join(process.env.RADAR_TEST_DATA ?? '../shared', 'conversations');
const REAL_CASES = join(REAL_FOLDER, 'labelled.jsonl');
const OWN_LISTS: [name: string, list: OwnList, labels: string][] = [
  ['"You promised"', 'promise', 'training/labels/promises-held-out.txt'],
  ['"Waiting on others"', 'waiting', 'training/labels/promises-and-waiting-held-out.txt'],
];

/** A row of the manual's table. `counts` picks the items that it is about. */
interface Row {
  name: string;
  cases: LabelledCase[];
  counts?: (viewer: string, each: LabelledCase) => boolean;
  withNotSure?: boolean;
}

async function rowsOfRealCases(): Promise<Row[]> {
  if (!existsSync(REAL_CASES)) {
    console.error(`${REAL_CASES} does not exist, so real pull requests are left out.`);
    return [];
  }
  const cases = (await readLabelledCases(REAL_CASES)).filter(({ id }) => Number.parseInt(String(id), 16) % 3 === 0);
  return [
    { name: 'Real pull requests', cases },
    { name: 'Those of your own', cases, counts: (viewer, { pr }) => viewer === pr.author },
    { name: 'Those of other people', cases, counts: (viewer, { pr }) => viewer !== pr.author },
    { name: 'Real pull requests, with "Not sure"', cases, withNotSure: true },
  ];
}

async function scoreOfRow({ cases, counts = () => true, withNotSure }: Row, judging: Judging): Promise<Score> {
  const results: { each: LabelledCase; items: Item[] }[] = [];
  for (const each of cases) {
    const items = await judging((classifier) => itemsOf(each, classifier));
    results.push({
      each: { ...each, expected: each.expected.filter(({ viewer }) => counts(viewer, each)) },
      items: items.filter(({ viewer, doubt }) => counts(viewer, each) && (withNotSure || !doubt)),
    });
  }
  return scoreOf(results);
}

/** The name of a row, and how to score it with a classifier. */
type Measure = [name: string, score: (judging: Judging) => Promise<Score>];

async function measuresOfOwnLists(): Promise<Measure[]> {
  if (!existsSync(REAL_CASES)) return [];
  const cases = await readRealCases(REAL_FOLDER);
  return OWN_LISTS.map(([name, list, labels]) => [
    name,
    async (judging) => {
      const results = [];
      for (const each of await readOwnLabels(labels, cases))
        results.push({ ...each, items: await judging((classifier) => itemsOfList(each.case, list, classifier)) });
      return ownScoreOf(results, list);
    },
  ]);
}

await runScript(async () => {
  const heldOut = (name: string): Promise<LabelledCase[]> => readLabelledCases(`training/held-out/${name}.jsonl`);
  const rows: Row[] = [
    ...(await rowsOfRealCases()),
    { name: 'Everyday team talk', cases: await heldOut('everyday') },
    { name: 'The same in ten other languages', cases: await heldOut('everyday-translated') },
    { name: 'The rule cases in other words', cases: await heldOut('rules-reworded') },
    { name: 'Relatives of known faults', cases: await heldOut('fault-relatives') },
  ];
  const manual = (await readFile('docs/accuracy.md', 'utf8')).split('\n');
  const byEncoder = await withEncoder();

  const measures = [
    ...rows.map((row): Measure => [row.name, (judging) => scoreOfRow(row, judging)]),
    ...(await measuresOfOwnLists()),
  ];

  const fallen: string[] = [];
  for (const [name, score] of measures) {
    const figures = [await score(byEncoder), await score(withNgrams)].map(({ precision, recall, exact }) =>
      [precision, recall, exact].map((figure) => figure.toFixed(2)),
    );
    console.log(`| ${name} | ${figures.map((each) => each.join(', ')).join(' | ')} |`);
    const documented = manual.find((line) => line.startsWith(`| ${name} |`))?.match(/\d\.\d\d/g) ?? [];
    if (figures.flat().some((figure, at) => !(Number(figure) >= Number(documented[at])))) fallen.push(name);
  }
  if (fallen.length) throw new Error(`These rows are below docs/accuracy.md: ${fallen.join('; ')}.`);
});
