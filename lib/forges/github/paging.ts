import type * as v from 'valibot';
import type { Client } from './client';
import type { Document } from './queries';
import { type Page, pageOf } from './schema';

interface Continuation<S extends v.GenericSchema> {
  /** A query that takes `id` and `after`, and answers under `node.page`. */
  query: Document;
  id: string | undefined;
  node: S;
  dispensable?: string[];
  /** Whether the list can stop after this node. */
  isLast?: (node: v.InferOutput<S>) => boolean;
}

/** A list, with all its further pages read. */
export async function readPages<S extends v.GenericSchema>(
  client: Client,
  first: Page<v.InferOutput<S>>,
  { query, id, node, dispensable, isLast }: Continuation<S>,
): Promise<Page<v.InferOutput<S>>> {
  const nodes = [...first.nodes];
  for (let page = first; page.next && !(isLast && page.nodes.some(isLast)); ) {
    const answer = await client.query(query, { id, after: page.next });
    page = answer.at(['node', 'page'], pageOf(node), dispensable);
    nodes.push(...page.nodes);
  }
  return { nodes, next: null };
}
