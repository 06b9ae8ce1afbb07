import type { Repository } from './conversation';

/** The user's correction of the human filter. */
export interface PersonSetting {
  host: string;
  id: string;
  handle: string;
  treatAs: 'person' | 'automation';
}

export interface Settings {
  scope: 'repositories' | 'involved';
  /** Null until a list has been saved. A saved list may be empty. */
  repositories: Repository[] | null;
  /** Organisations that "wherever I am involved" does without, so that one the token cannot read fails no scan. */
  leftOut: { host: string; name: string }[];
  /** Null admits pull requests of any age. */
  windowDays: 7 | 14 | 30 | null;
  scanMinutes: number;
  people: PersonSetting[];
}
