// Prints one JSON line for each item that awaits each viewer of each case in a file.

import { parseArgs } from 'node:util';
import { readCases } from '@/tools/cases/cases';
import { type Judging, withEncoder, withNgrams } from '@/tools/cases/classifiers';
import { itemsOf } from '@/tools/cases/items';
import { ownItemsOf } from '@/tools/cases/own-comments';
import { traceOf } from '@/tools/cases/trace';
import { encoderIfAvailable } from '@/tools/encoder/policy';
import { withUsage } from './support/arguments';
import { runScript } from './support/run-script';

const USAGE = 'Usage: npm run -s evaluate -- [--classifier encoder|ngram] [--not-sure] [--own] [--trace] CASES.jsonl';

async function judgingBy(classifier: string | undefined): Promise<Judging> {
  if (classifier === 'ngram') return withNgrams;
  return classifier === 'encoder' || (await encoderIfAvailable()) ? withEncoder() : withNgrams;
}

await runScript(async () => {
  const { file, values } = withUsage(USAGE, () => {
    const parsed = parseArgs({
      options: {
        classifier: { type: 'string' },
        'not-sure': { type: 'boolean' },
        own: { type: 'boolean' },
        trace: { type: 'boolean' },
      },
      allowPositionals: true,
    });
    const [first, ...extra] = parsed.positionals;
    const { classifier = 'encoder' } = parsed.values;
    if (!first || extra.length) throw new Error('Name one file of cases.');
    if (classifier !== 'encoder' && classifier !== 'ngram') throw new Error(`There is no classifier "${classifier}".`);
    return { file: first, values: parsed.values };
  });
  const cases = await readCases(file);
  const judging = await judgingBy(values.classifier);

  for (const each of cases) {
    if (values.trace) {
      for (const viewer of each.viewers) console.log(await judging((classifier) => traceOf(each, viewer, classifier)));
      continue;
    }
    for (const item of await judging((classifier) => itemsOf(each, classifier)))
      if (!item.doubt || values['not-sure']) console.log(JSON.stringify(item));
    for (const item of values.own ? await judging((classifier) => ownItemsOf(each, classifier)) : [])
      console.log(JSON.stringify(item));
  }
});
