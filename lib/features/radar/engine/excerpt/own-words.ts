const NOTE = / \(re: “.*?”\)(?= … | \[suggested edit\]$|$)| \[suggested edit(?:: `[^`]*`)?\]$/g;
const SUGGESTED_EDIT = /^Suggested edit(?: to .*?)?(?:: |$)/;

/** An excerpt without its notes and labels, for finding its sentences in the comment. */
export function ownWordsOf(excerpt: string): string {
  return excerpt.replace(NOTE, '').replace(SUGGESTED_EDIT, '');
}
