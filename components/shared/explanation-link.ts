/** The dashboard's address holds the link to the pull request or comment that it explains. */
export function explanationHash(link: string): string {
  return `#${new URLSearchParams({ explain: link })}`;
}

export function explanationUrl(link: string): string {
  return `/dashboard.html${explanationHash(link)}`;
}

/** Null if the address is that of another tab. */
export function linkInHash(hash: string): string | null {
  return new URLSearchParams(hash.slice(1)).get('explain');
}
