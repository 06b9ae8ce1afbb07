import { Octokit } from '@octokit/rest';
import * as v from 'valibot';
import { parseResponse } from '@/lib/integrations/forges/common/parsing';
import { failureOfStatus } from '@/lib/integrations/forges/failure';
import { createForgeFetch, type ForgeResponse } from '@/lib/integrations/forges/http/http';
import type { ForgeCredential, Reader } from '@/lib/integrations/forges/types';
import { type BatchSizer, batchSizers } from './batch-sizes';
import { failureOfQuery, failureOfRequest, isFineGrained, missingFeatures, QueryError } from './errors';
import { ALL_FEATURES, type QueryDocument } from './queries';
import { lenient } from './schema';
import { github } from './urls';

/** The keys and indexes that lead to a value in a GraphQL response, such as `['nodes', 0]`. */
export type Path = (string | number)[];

/** GraphQL can fail in one place and succeed in the others, so a response is read by path. */
export interface QueryResponse {
  /** The value at a path. Throws if anything in it failed, except the fields that the caller can do without. */
  at<S extends v.GenericSchema>(path: Path, schema: S, optionalFields?: string[]): v.InferOutput<S>;
}

/** The build leaves out Octokit's named methods, so each call gives its route. */
type OctokitByRoute = Pick<Octokit, 'request' | 'paginate' | 'graphql'>;

export interface Client extends Pick<Reader, 'clockOffset'> {
  credential: ForgeCredential;
  /** The token is a fine-grained personal access token, and not a classic one. */
  fineGrained: boolean;
  batchSizer(kind: string, max: number): BatchSizer;
  /**
   * Sends a GraphQL query. If the server or the token turns out to lack one of the optional `Features`, the query is
   * sent again without it.
   */
  query(document: QueryDocument, variables?: Record<string, unknown>): Promise<QueryResponse>;
  /** Runs an Octokit call, and converts its HTTP errors to `ForgeFailure`s. */
  rest<T>(call: (octokit: OctokitByRoute) => Promise<T>): Promise<T>;
}

/** What Octokit throws for a GraphQL response that has errors. The response may hold data as well. */
const PartialResponse = v.object({
  data: v.optional(v.unknown()),
  errors: v.array(QueryError),
  headers: v.record(v.string(), v.string()),
});

/** A repository's `owner/name`, as REST's parameters. */
export function splitRepositoryName(repository: string): { owner: string; repo: string } {
  const [owner = '', repo = ''] = repository.split('/');
  return { owner, repo };
}

/**
 * Converts a response for Octokit. A redirect (which a browser reports as status 0) throws, since Octokit would take it
 * for a success.
 */
function toResponse({ status, headers, text }: ForgeResponse): Response {
  if (status < 200 || (status >= 300 && status < 400)) throw failureOfStatus(status, null);
  return new Response(text || null, { status, headers });
}

export function openClient(credential: ForgeCredential): Client {
  const baseUrl = github.apiUrl(credential);
  const features = { ...ALL_FEATURES };
  const send = createForgeFetch(credential, baseUrl);
  const noop = (): void => {};
  const octokit: OctokitByRoute & Pick<Octokit, 'hook'> = new Octokit({
    auth: credential.token,
    baseUrl,
    request: { fetch: (url: string, init: RequestInit) => send(url, init).then(toResponse) },
    // Failures are shown to the user; logged as well, they would pile up on the browser's extensions page.
    log: { debug: noop, info: noop, warn: noop, error: noop },
  });
  // Without this header, GitHub may one day change the ids under which repositories and people are saved.
  octokit.hook.before('request', ({ url, headers }) => {
    headers['x-github-next-global-id'] = '1';
    // An older server shows the state of a merge only to those who ask for it.
    if (url.endsWith('/graphql')) headers.accept = 'application/vnd.github.merge-info-preview+json';
  });

  async function rest<T>(call: (octokit: OctokitByRoute) => Promise<T>): Promise<T> {
    try {
      return await call(octokit);
    } catch (error) {
      throw failureOfRequest(error, credential);
    }
  }

  async function query(document: QueryDocument, variables: Record<string, unknown> = {}): Promise<QueryResponse> {
    const { data, errors, headers } = await rest(({ graphql }) =>
      graphql(typeof document === 'string' ? document : document(features), variables).then(
        (result) => ({ data: result, errors: [], headers: {} }),
        (error: unknown) => v.parse(lenient(PartialResponse), error) ?? Promise.reject(error),
      ),
    );
    const missing = errors.flatMap(missingFeatures).filter((feature) => features[feature]);
    if (missing.length && typeof document !== 'string') {
      for (const feature of missing) features[feature] = false;
      return query(document, variables);
    }
    const fail = (error: QueryError): never => {
      throw failureOfQuery(error, headers, credential);
    };
    // An error fails the whole query if there is no data, or if it has no path. So does exceeding the resource limits,
    // even with partial data, so that the caller splits its batch.
    const fatal = errors.find(({ path, type }) => !data || !path || type === 'RESOURCE_LIMITS_EXCEEDED');
    if (fatal) fail(fatal);

    return {
      at(path, schema, optionalFields = []) {
        // Finds an error at, above or below the path, other than one in an optional field.
        const error = errors.find(
          ({ path: errorPath = [] }) =>
            path.every((step, index) => index >= errorPath.length || errorPath[index] === step) &&
            !errorPath.some((step) => optionalFields.includes(String(step))),
        );
        if (error) fail(error);
        const value = path.reduce<unknown>((parent, step) => (parent as Record<string, unknown> | null)?.[step], data);
        return parseResponse(schema, value);
      },
    };
  }

  return {
    credential,
    fineGrained: isFineGrained(credential),
    batchSizer: batchSizers(credential),
    query,
    rest,
    clockOffset: send.clockOffset,
  };
}
