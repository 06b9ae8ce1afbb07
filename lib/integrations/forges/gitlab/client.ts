import * as v from 'valibot';
import { parseResponse } from '@/lib/integrations/forges/common/parsing';
import { ForgeFailure, failureOfStatus, invalidTokenFailure, PathNotFound } from '@/lib/integrations/forges/failure';
import { createForgeFetch, type ForgeResponse, parseJsonBody } from '@/lib/integrations/forges/http/http';
import type { ForgeCredential, Reader } from '@/lib/integrations/forges/types';
import { gitlab } from './urls';

type Query = Record<string, string | string[]>;

export interface Client extends Pick<Reader, 'clockOffset'> {
  credential: ForgeCredential;
  get<S extends v.GenericSchema>(path: string, schema: S, query?: Query): Promise<v.InferOutput<S>>;
  text(path: string, query?: Query): Promise<string>;
  /** Reads every page of a list, or stops once `isEnough` returns true. It is called only if more pages follow. */
  list<S extends v.GenericSchema>(
    path: string,
    item: S,
    query?: Query,
    isEnough?: (items: v.InferOutput<S>[]) => boolean,
  ): Promise<v.InferOutput<S>[]>;
  /** Only the writer calls this. */
  write(method: 'POST' | 'PUT' | 'DELETE', path: string, json?: object): Promise<void>;
}

const ErrorBody = v.object({ error_description: v.string() });
/** GitLab's releases word the error for a missing folder differently. */
const PathNotFoundBody = v.object({
  message: v.pipe(v.string(), v.regex(/^404 (?:File|Tree|invalid revision or path) Not Found/)),
});

export function openClient(credential: ForgeCredential): Client {
  const base = gitlab.apiUrl(credential);
  const send = createForgeFetch(credential, base);

  async function request(path: string, query: Query = {}, method = 'GET', json?: object): Promise<ForgeResponse> {
    const parameters = Object.entries(query).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
    const reply = await send(`${base}/${path}?${new URLSearchParams(parameters)}`, {
      method,
      body: JSON.stringify(json),
      headers: { 'private-token': credential.token, ...(json && { 'content-type': 'application/json' }) },
    });
    if (reply.ok) return reply;
    const { status, headers } = reply;
    const body = parseJsonBody(reply);
    if (v.is(PathNotFoundBody, body)) throw new PathNotFound();
    const reason = v.is(ErrorBody, body) ? body.error_description : undefined;
    if (status !== 401) throw failureOfStatus(status, headers.get('retry-after'), reason);
    throw reason?.includes('expired') ? new ForgeFailure({ cause: 'token-expired' }) : invalidTokenFailure(credential);
  }

  return {
    credential,
    clockOffset: send.clockOffset,
    get: async (path, schema, query) => parseResponse(schema, parseJsonBody(await request(path, query))),
    text: async (path, query) => (await request(path, query)).text,
    async list(path, item, query, isEnough) {
      const items = [];
      // GitLab removes the entries that the user may not see after paging, so a short page need not be the last.
      for (let page: string | null = '1'; page; ) {
        const reply = await request(path, { per_page: '100', ...query, page });
        items.push(...parseResponse(v.array(item), parseJsonBody(reply)));
        page = reply.headers.get('x-next-page');
        if (page && isEnough?.(items)) break;
      }
      return items;
    },
    async write(method, path, json) {
      const reply = await request(path, {}, method, json);
      // A write counts as confirmed only if the response is empty (a deletion) or holds the note or the discussion.
      if (reply.status !== 204)
        parseResponse(v.object({ id: v.union([v.number(), v.string()]) }), parseJsonBody(reply));
    },
  };
}
