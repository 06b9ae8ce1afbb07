/** The dashboard's address holds the link to the pull request that it checks. */
export function debtHash(link: string): string {
  return `#${new URLSearchParams({ debt: link })}`;
}

export function debtUrl(link: string): string {
  return `/dashboard.html${debtHash(link)}`;
}

/** Null if the address is that of another tab. */
export function debtLinkIn(hash: string): string | null {
  return new URLSearchParams(hash.slice(1)).get('debt');
}
