/** The first of each id, in order. */
export function distinct<T extends { id: string }>(items: T[]): T[] {
  return items.filter(({ id }, index) => items.findIndex((other) => other.id === id) === index);
}
