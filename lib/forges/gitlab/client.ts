import * as v from 'valibot';
import { gitlab } from '../../addresses/gitlab';
import type { Credential } from '../../model/reader';
import { deadToken, ForgeFailure, failureOfStatus } from '../failure';
import { fetchAs, parseAnswer } from '../http';

type Query = Record<string, string>;

export interface Client {
  credential: Credential;
  get<S extends v.GenericSchema>(path: string, schema: S, query?: Query): Promise<v.InferOutput<S>>;
  /** Every page of a list. */
  list<S extends v.GenericSchema>(path: string, item: S, query?: Query): Promise<v.InferOutput<S>[]>;
  /** For the writer alone. */
  write(method: 'POST' | 'PUT' | 'DELETE', path: string, json?: object): Promise<void>;
}

const Refusal = v.object({ error_description: v.string() });

export function openClient(credential: Credential): Client {
  const base = gitlab.apiUrl(credential);
  const send = fetchAs(credential, base);

  async function request(
    path: string,
    query: Query = {},
    method = 'GET',
    json?: object,
  ): Promise<{ status: number; body: unknown; headers: Headers }> {
    const response = await send(`${base}/${path}?${new URLSearchParams(query)}`, {
      method,
      body: JSON.stringify(json),
      headers: { 'private-token': credential.token, ...(json && { 'content-type': 'application/json' }) },
    });
    const { status, headers } = response;
    const body: unknown = await response.json().catch(() => undefined);
    if (response.ok) return { status, body, headers };
    const reason = v.is(Refusal, body) ? body.error_description : undefined;
    if (status !== 401) throw failureOfStatus(status, headers.get('retry-after'), reason);
    throw reason?.includes('expired') ? new ForgeFailure({ cause: 'token-expired' }) : deadToken(credential);
  }

  return {
    credential,
    get: async (path, schema, query) => parseAnswer(schema, (await request(path, query)).body),
    async list(path, item, query) {
      const items = [];
      // Hidden entries are taken out after paging, so a short page need not be the last.
      for (let page: string | null = '1'; page; ) {
        const { body, headers } = await request(path, { ...query, per_page: '100', page });
        items.push(...parseAnswer(v.array(item), body));
        page = headers.get('x-next-page');
      }
      return items;
    },
    async write(method, path, json) {
      const { status, body } = await request(path, {}, method, json);
      if (status !== 204) parseAnswer(v.object({ id: v.number() }), body);
    },
  };
}
