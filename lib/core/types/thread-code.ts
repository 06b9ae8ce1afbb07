/** One line of the code that a thread is on. */
export interface CodeLine {
  /** A line is `unchanged` also where the forge gives the file and no diff. */
  change: 'added' | 'removed' | 'unchanged';
  /** The line's number in the old file if it was removed, and otherwise in the new one. */
  number: number;
  text: string;
  /** The thread is on this line. */
  isCommented: boolean;
}

/** The code that a thread is on, with a few lines around it, as it was when the thread began. */
export interface ThreadCode {
  path: string;
  /** Empty for a thread on a whole file, and if `missing` is set. */
  lines: CodeLine[];
  /** Why a thread that is on lines has none to show. `absent` means that the forge no longer has those lines. */
  missing?: 'binary' | 'too-large' | 'absent';
  /** Every line of the file, if that was read, since a suggested edit can reach beyond `lines`. */
  fileLines?: string[];
}

/** What a `suggestion` block in a comment would change, in whole lines. */
export interface SuggestedEdit {
  /** Empty if the code could not be read. */
  before: string[];
  after: string[];
}
