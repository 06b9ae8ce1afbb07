import { Octokit } from '@octokit/rest';
import * as v from 'valibot';
import type { Credential } from '../../model/reader';
import { ForgeFailure } from '../failure';
import { fetchFrom, parseAnswer } from '../http';
import { failureOfQuery, failureOfRequest, QueryError } from './errors';

type Path = (string | number)[];

/** GraphQL can fail in one place and succeed in the others, so an answer is taken apart by path. */
export interface Answer {
  /** The value at a path. Throws if anything in it failed, except the fields that the caller can do without. */
  at<S extends v.GenericSchema>(path: Path, schema: S, dispensable?: string[]): v.InferOutput<S>;
}

export interface Client {
  credential: Credential;
  fineGrained: boolean;
  query(document: string, variables?: Record<string, unknown>): Promise<Answer>;
  rest<T>(call: (octokit: Octokit) => Promise<T>): Promise<T>;
}

const PartialAnswer = v.object({
  data: v.optional(v.unknown()),
  errors: v.array(QueryError),
  headers: v.record(v.string(), v.string()),
});

export function openClient(credential: Credential): Client {
  const origin = `https://api.${credential.host}`;
  const silent = (): void => {};
  const octokit = new Octokit({
    auth: credential.token,
    baseUrl: origin,
    request: { fetch: fetchFrom(origin) },
    // Failures are shown to the user; logged as well, they would pile up on the browser's extensions page.
    log: { debug: silent, info: silent, warn: silent, error: silent },
  });
  // Without this, GitHub may one day change the ids under which repositories and people are saved.
  octokit.hook.before('request', ({ headers }) => {
    headers['x-github-next-global-id'] = '1';
  });

  async function rest<T>(call: (octokit: Octokit) => Promise<T>): Promise<T> {
    // A header cannot carry other characters, and the browser would report that as a network fault.
    if (!/^\w{20,255}$/.test(credential.token)) throw new ForgeFailure({ cause: 'token-malformed' });
    try {
      return await call(octokit);
    } catch (error) {
      throw failureOfRequest(error, credential);
    }
  }

  async function query(document: string, variables: Record<string, unknown> = {}): Promise<Answer> {
    const { data, errors, headers } = await rest(({ graphql }) =>
      graphql(document, variables).then(
        (whole) => ({ data: whole, errors: [], headers: {} }),
        (error: unknown) => (v.is(PartialAnswer, error) ? error : Promise.reject(error)),
      ),
    );
    const fail = (error: QueryError): never => {
      throw failureOfQuery(error, headers, credential);
    };
    const fatal = errors.find(({ path }) => !data || !path);
    if (fatal) fail(fatal);

    return {
      at(path, schema, dispensable = []) {
        const error = errors.find(
          ({ path: where = [] }) =>
            path.every((step, index) => index >= where.length || where[index] === step) &&
            !where.some((step) => dispensable.includes(String(step))),
        );
        if (error) fail(error);
        const value = path.reduce<unknown>((parent, step) => (parent as Record<string, unknown> | null)?.[step], data);
        return parseAnswer(schema, value);
      },
    };
  }

  return { credential, fineGrained: credential.token.startsWith('github_pat_'), query, rest };
}
