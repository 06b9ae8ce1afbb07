import { join } from 'node:path';
import { type Case, readCases } from './cases';

/** Every real conversation in the test data's folder of conversations. */
export async function readRealCases(folder: string): Promise<Case[]> {
  const files = ['labelled.jsonl', 'unlabelled.jsonl.gz', 'unlabelled-more.jsonl.gz'];
  return (await Promise.all(files.map((file) => readCases(join(folder, file))))).flat();
}
