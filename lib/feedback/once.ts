/** Puts work off until its result is first needed, and then keeps the result. */
export function once<T extends NonNullable<unknown>>(work: () => T): () => T {
  let result: T | undefined;
  return () => {
    result ??= work();
    return result;
  };
}
