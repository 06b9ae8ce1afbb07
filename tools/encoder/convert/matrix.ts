/** Rows of equal length, one after another. */
export interface Matrix<Values = Float32Array> {
  rows: number;
  columns: number;
  values: Values;
}

/** Each row is approximately its integers times its scale. */
export interface QuantisedMatrix extends Matrix<Int8Array> {
  scales: Float32Array;
}

export function rowOf({ columns, values }: Matrix, row: number): Float32Array {
  return values.subarray(row * columns, (row + 1) * columns);
}

export function concatenate(parts: Float32Array[]): Float32Array {
  const whole = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** Gives `base + left × right`. */
export function addProduct(base: Matrix, left: Matrix, right: Matrix): Matrix {
  const { rows, columns } = base;
  const values = new Float32Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    const sums = Float64Array.from(rowOf(base, row));
    for (const [inner, factor] of rowOf(left, row).entries()) {
      const terms = rowOf(right, inner);
      for (let column = 0; column < columns; column++)
        sums[column] = (sums[column] ?? 0) + factor * (terms[column] ?? 0);
    }
    values.set(sums, row * columns);
  }
  return { rows, columns, values };
}

export function quantise(matrix: Matrix, bits = 8): QuantisedMatrix {
  const largestInteger = 2 ** (bits - 1) - 1;
  const { rows, columns } = matrix;
  const values = new Int8Array(rows * columns);
  const scales = Float32Array.from({ length: rows }, (_, row) => {
    const numbers = rowOf(matrix, row);
    const scale = numbers.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0) / largestInteger || 1;
    values.set(
      numbers.map((value) => Math.round(value / scale)),
      row * columns,
    );
    return scale;
  });
  return { rows, columns, values, scales };
}

export function transpose({ rows, columns, values }: Matrix<Int8Array>): Matrix<Int8Array> {
  const transposed = values.map((_, index) => values[(index % rows) * columns + Math.floor(index / rows)] ?? 0);
  return { rows: columns, columns: rows, values: transposed };
}
