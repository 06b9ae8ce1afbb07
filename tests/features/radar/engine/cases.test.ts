// Each line of cases.jsonl is a regression test. docs/evaluating.md says how to add one.
import { describe, expect, it } from 'vitest';
import { byEncoder, hasEncoder, NEEDS_ENCODER } from '@/tests/support/judging';
import { readLabelledCases } from '@/tools/cases/cases';
import { withNgrams } from '@/tools/cases/classifiers';
import { itemsOf } from '@/tools/cases/items';

const cases = await readLabelledCases('tests/features/radar/engine/cases.jsonl');

async function expectRight(judging, each) {
  const { expected, either } = each;
  const keyOf = ({ viewer, id }) => `${viewer} ${id}`;
  const items = await judging((classifier) => itemsOf(each, classifier));
  const listed = items.filter((item) => !item.doubt && !either.map(keyOf).includes(keyOf(item)));
  expect(listed.map(keyOf).sort()).toEqual(expected.map(keyOf).sort());
  for (const item of expected.filter(({ blocking }) => typeof blocking === 'boolean'))
    expect(listed.find((other) => keyOf(other) === keyOf(item)).blocking, 'blocking').toBe(item.blocking);
}

describe('the n-gram model', () => {
  it.each(cases.filter(({ needsEncoder }) => !needsEncoder))('has $id right', (labelled) =>
    expectRight(withNgrams, labelled),
  );
});

describe.skipIf(!hasEncoder)(`the encoder (${NEEDS_ENCODER})`, () => {
  it.each(cases)('has $id right', (labelled) => expectRight(byEncoder, labelled));
});
