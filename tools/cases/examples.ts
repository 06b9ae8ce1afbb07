// Reads the made-up conversations of training/examples. training/README.md has the format.
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { COMMENT_TAGS, COMMITMENT_TAGS, SENTENCE_TAGS } from '@/lib/features/radar/engine/classifier/types';
import type { Case, CaseComment } from './cases';
import { type Labelled, type Mark, readLines } from './labels';

const PEOPLE = ['author', 'rev1', 'rev2', 'rev3'];
const PERSON = `(?:${PEOPLE.join('|')})`;
const REQUESTED = new RegExp(`^requested((?: +${PERSON})+)$`);
const COMMENT = new RegExp(
  `^(\\d+) (\\+?)(${PERSON}) (opens|says|approves|objects|replies (\\d+)): ?(.*?)(?: => ((?:${PERSON}(?:!|>\\d+)* *)+))?$`,
);
const TAGGED = /\[\[([a-zA-Z, ]+)\|(.*?)\]\](?!\])/gs;
const TAGS: string[] = [...SENTENCE_TAGS, ...COMMENT_TAGS, ...COMMITMENT_TAGS];
const START = Date.parse('2026-09-01T09:00:00Z');
const HOURS_APART = 3 * 60 * 60_000;

export async function readExamples(folder: string): Promise<Labelled[]> {
  const files = (await readdir(folder, { recursive: true })).filter((file) => file.endsWith('.txt')).sort();
  return (await Promise.all(files.map((file) => readExampleFile(join(folder, file))))).flat();
}

export async function readExampleFile(file: string): Promise<Labelled[]> {
  const examples: Labelled[] = [];
  let current: Labelled | undefined;
  for (const { line, place } of await readLines(file)) {
    if (!line || line.startsWith('#')) {
      current = undefined;
      continue;
    }
    if (!current) {
      current = { case: emptyCase(place), marks: [], tagged: [] };
      examples.push(current);
    }
    const requested = REQUESTED.exec(line)?.[1];
    if (requested) current.case.pr.requestedReviewers = requested.trim().split(/ +/);
    else addComment(current, line, place);
  }
  return examples;
}

function emptyCase(id: string): Case {
  const createdAt = new Date(START).toISOString();
  return {
    id,
    source: 'https://github.com/sample-org/sample/pull/1',
    pr: { title: 'Sample', author: 'author', draft: false, createdAt, requestedReviewers: [], requiredReviewers: [] },
    viewers: PEOPLE,
    comments: [],
    resolvedThreads: [],
  };
}

function addComment({ case: { comments }, marks, tagged }: Labelled, line: string, place: string): void {
  const [, number, together, author, verb, thread, text = '', asked = ''] = COMMENT.exec(line) ?? [];
  const id = comments.length + 1;
  if (!author || Number(number) !== id) {
    throw new Error(
      `${place}: expected comment ${id}, such as "${id} rev1 says: Why? => author". See training/README.md.`,
    );
  }
  const previous = comments.at(-1);
  const sentAt = (previous ? Date.parse(previous.createdAt) : START) + (together ? 0 : HOURS_APART);
  const where: Pick<CaseComment, 'kind' | 'state' | 'thread' | 'path'> =
    verb === 'says'
      ? { kind: 'issue-comment' }
      : verb === 'approves' || verb === 'objects'
        ? { kind: 'review', state: verb === 'approves' ? 'APPROVED' : 'CHANGES_REQUESTED' }
        : { kind: 'review-comment', thread: Number(thread ?? id), path: `file-${thread ?? id}` };
  const body = text.replaceAll('\\n', '\n').replace(TAGGED, (_whole, list: string, sentences: string) => {
    const tags = list.split(',').map((tag) => tag.trim());
    const unknown = tags.find((tag) => !TAGS.includes(tag));
    if (unknown !== undefined) throw new Error(`${place}: "${unknown}" is no tag. The tags are ${TAGS.join(', ')}.`);
    tagged.push({ comment: id, text: sentences, tags });
    return sentences;
  });
  comments.push({ id, author, authorType: 'User', createdAt: new Date(sentAt).toISOString(), body, ...where });
  for (const [mark, viewer = ''] of asked.matchAll(/(\w+)\S*/g)) {
    const closedBy = Number(/>(\d+)/.exec(mark)?.[1]) || null;
    marks.push({ viewer, comment: id, closedBy, blocking: mark.includes('!'), sure: true } satisfies Mark);
  }
}
