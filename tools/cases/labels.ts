import { readFile } from 'node:fs/promises';
import type { Case } from './cases';

/** A comment that asked something of a viewer. Comments are numbered from 1. */
export interface Mark {
  viewer: string;
  comment: number;
  closedBy: number | null;
  blocking: boolean;
  /** False where careful readers would differ. */
  sure: boolean;
}

/** Sentences of a comment, and what they do. */
export interface TaggedText {
  comment: number;
  text: string;
  tags: string[];
}

export interface Labelled {
  case: Case;
  marks: Mark[];
  /** Empty if nobody has said what the conversation's sentences do. */
  tagged: TaggedText[];
}

export async function readLines(file: string): Promise<{ line: string; place: string }[]> {
  const lines = new TextDecoder().decode(await readFile(file)).split(/\r\n?|\n/);
  return lines.map((line, index) => ({ line: line.trim(), place: `${file}, line ${index + 1}` }));
}

/** The cases that a file of labels names, with their marks. training/README.md has the format. */
export async function readLabels(file: string, cases: Case[]): Promise<Labelled[]> {
  const byId = new Map(cases.map((each) => [String(each.id), each]));
  return (await readLines(file)).flatMap(({ line, place }) => {
    if (!line) return [];
    const [id = '', ...written] = line.split(/\s+/);
    const found = byId.get(id.toLowerCase());
    if (!found) throw new Error(`${place}: there is no case ${id} in the test data.`);
    const marks = written
      .filter((mark) => mark !== '-')
      .map((mark): Mark => {
        const [, person, comment, closedBy, blocking, unsure] = /^(\d+):(\d+)(?:>(\d+))?(!)?(\?)?$/.exec(mark) ?? [];
        const viewer = found.viewers[Number(person) - 1];
        if (!viewer || !found.comments[Number(comment) - 1]) {
          throw new Error(`${place}: "${mark}" names no viewer and comment of that case. See training/README.md.`);
        }
        return {
          viewer,
          comment: Number(comment),
          closedBy: Number(closedBy) || null,
          blocking: !!blocking,
          sure: !unsure,
        };
      });
    return [{ case: found, marks, tagged: [] }];
  });
}
