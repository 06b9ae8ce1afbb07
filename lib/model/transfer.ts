/** How much a file held. */
export interface Imported {
  kind: 'state' | 'review-radar' | 'backup';
  repositories: number;
  reported: number;
  triage: number;
}

export type ImportOutcome = { imported: Imported; refusal?: undefined } | { imported?: undefined; refusal: string };
