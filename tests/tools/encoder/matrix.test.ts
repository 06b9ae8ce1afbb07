import { expect, it } from 'vitest';
import { addProduct, quantise, transpose } from '@/tools/encoder/convert/matrix';

const matrix = (...rows) => ({ rows: rows.length, columns: rows[0].length, values: Float32Array.from(rows.flat()) });

it('adds a low-rank product', () => {
  const merged = addProduct(matrix([1, 1, 1], [0, 0, 0]), matrix([1, 0], [2, -1]), matrix([1, 2, 3], [0, 1, 0]));
  expect(merged).toEqual(matrix([2, 3, 4], [2, 3, 6]));
});

it('quantises each row on its own scale, even a row of zeros', () => {
  const { values, scales } = quantise(matrix([-254, 101.2], [0.25, 127 / 4], [0, 0]));
  expect([...values]).toEqual([-127, 51, 1, 127, 0, 0]);
  expect([...scales]).toEqual([2, 0.25, 1]);
});

it('quantises to fewer bits', () => expect([...quantise(matrix([-62, 21.2]), 6).values]).toEqual([-31, 11]));

it('transposes', () => expect(transpose(matrix([1, 2, 3], [4, 5, 6]))).toEqual(matrix([1, 4], [2, 5], [3, 6])));
