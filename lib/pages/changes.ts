/**
 * Tells, from one look at a page to the next, whether its conversation may have changed. Signs are remembered while
 * they are off the page, so scrolling a long diff back and forth is no news.
 */
export function watchSigns(): (signs: Map<string, boolean>) => boolean {
  const known = new Map<string, boolean>();
  return (signs) => {
    const changed = [...signs].filter(([id, resolved]) => known.get(id) !== resolved);
    for (const [id, resolved] of changed) known.set(id, resolved);
    return changed.length > 0;
  };
}
