import { schema as published } from '@octokit/graphql-schema';
import {
  buildClientSchema,
  execute,
  type GraphQLError,
  getOperationAST,
  type IntrospectionQuery,
  parse,
  validate,
} from 'graphql';
import type { Token } from './accounts';
import { rootFor, TypedError } from './graph';
import { costOf } from './limits';
import type { World } from './world';

const schema = buildClientSchema(published.json as unknown as IntrospectionQuery);

/** Stands in for GitHub's ten seconds. */
const MOST_FULL_PULLS = 25;

export const TIMEOUT = { data: null, errors: [{ message: 'The query ran out of time.' }] };

export interface Query {
  name: string;
  isWrite: boolean;
  variables: Record<string, unknown>;
  points: number;
  fullPulls: number;
  run(world: World, token: Token): Promise<object>;
}

function formatError({ message, path, originalError }: GraphQLError): object {
  // Anything else is a gap in the simulator, and must not pass for one of GitHub's errors.
  if (!(originalError instanceof TypedError)) throw originalError ?? new Error(message);
  return { type: originalError.type, path, message, extensions: originalError.extensions };
}

/** Holds a request against GitHub's published schema and its limits. */
export function readQuery(body: string): Query {
  const { query, variables = {} } = JSON.parse(body) as { query: string; variables?: Record<string, unknown> };
  const document = parse(query);
  const operation = getOperationAST(document);
  const { points, fullPulls, refusal } = costOf(schema, document, variables);
  return {
    name: operation?.name?.value ?? '',
    isWrite: operation?.operation !== 'query',
    variables,
    points,
    fullPulls,
    async run(world, token) {
      const invalid = validate(schema, document).map(({ message }) => ({
        message,
        extensions: { code: 'undefinedField' },
      }));
      if (invalid.length || refusal) return { errors: refusal ? [refusal] : invalid };
      if (fullPulls > MOST_FULL_PULLS) return TIMEOUT;
      const { data, errors } = await execute({
        schema,
        document,
        rootValue: rootFor(world, token),
        variableValues: variables,
      });
      return { data, errors: errors?.map(formatError) };
    },
  };
}
