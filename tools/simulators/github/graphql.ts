import { readFileSync } from 'node:fs';
import {
  buildClientSchema,
  type DocumentNode,
  execute,
  type GraphQLError,
  type GraphQLSchema,
  getOperationAST,
  parse,
  TypeInfo,
  validate,
  visit,
  visitWithTypeInfo,
} from 'graphql';
import type { Token } from './accounts';
import { rootFor, TypedError } from './graph';
import { costOf } from './limits';
import { mutationsFor } from './mutations';
import type { World } from './world';

// Read as a file, because importing the package builds the whole schema for a validator of its own.
const PUBLISHED = new URL('../../../node_modules/@octokit/graphql-schema/schema.json', import.meta.url);
let built: GraphQLSchema | undefined;

/** Built on the first query, which many a test file never sends. */
function publishedSchema(): GraphQLSchema {
  built ??= buildClientSchema(JSON.parse(readFileSync(PUBLISHED, 'utf8')), { assumeValid: true });
  return built;
}

/** What an older Enterprise Server does not have. */
const RECENT_FIELD =
  /\.(?:fullDatabaseId|subjectType)$|^(?:PullRequest\.statusCheckRollup|Ref\.rules|PullRequestReview\.isMinimized)$/;

const TIMEOUT = { data: null, errors: [{ message: 'The query ran out of time.' }] };

export interface Query {
  name: string;
  isWrite: boolean;
  variables: Record<string, unknown>;
  points: number;
  fullPulls: number;
  run(world: World, token: Token, isOldServer: boolean): Promise<object>;
}

function formatError({ message, path, originalError }: GraphQLError): object {
  // Anything else is a gap in the simulator, and must not pass for one of GitHub's errors.
  if (!(originalError instanceof TypedError)) throw originalError ?? new Error(message);
  return { type: originalError.type, path, message, extensions: originalError.extensions };
}

function undefinedField(field: string): object {
  const [typeName, fieldName] = field.split('.');
  const message = `Field '${fieldName}' doesn't exist on type '${typeName}'`;
  return { message, path: ['query', fieldName], extensions: { code: 'undefinedField', typeName, fieldName } };
}

/** Each field that a document selects, as `Type.field`. */
function fieldsOf(document: DocumentNode): string[] {
  const types = new TypeInfo(publishedSchema());
  const fields: string[] = [];
  visit(
    document,
    visitWithTypeInfo(types, { Field: ({ name }) => void fields.push(`${types.getParentType()}.${name.value}`) }),
  );
  return fields;
}

const checked = new Map<string, { document: DocumentNode; fields: string[]; faults: string[] }>();

/** Clients send the same few documents again and again, and checking one takes longer than answering it. */
function check(query: string): NonNullable<ReturnType<typeof checked.get>> {
  const known = checked.get(query);
  if (known) return known;
  const document = parse(query);
  const faults = validate(publishedSchema(), document).map(({ message }) => message);
  checked.set(query, { document, fields: fieldsOf(document), faults });
  return check(query);
}

/** Holds a request against GitHub's published schema and its limits. */
export function readQuery(body: string): Query {
  const { query, variables = {} } = JSON.parse(body) as { query: string; variables?: Record<string, unknown> };
  const { document, fields, faults } = check(query);
  const schema = publishedSchema();
  const operation = getOperationAST(document);
  const { points, fullPulls, refusal } = costOf(schema, document, variables);
  return {
    name: operation?.name?.value ?? '',
    isWrite: operation?.operation !== 'query',
    variables,
    points,
    fullPulls,
    async run(world, token, isOldServer) {
      const unknown = fields.filter(
        (field) => world.missingFields.includes(field) || (isOldServer && RECENT_FIELD.test(field)),
      );
      const invalid = [
        ...faults.map((message) => ({ message, extensions: { code: 'undefinedField' } })),
        ...unknown.map(undefinedField),
      ];
      if (invalid.length || refusal) return { errors: refusal ? [refusal] : invalid };
      if (token.scopes?.includes('read:org') === false && fields.some((field) => field.startsWith('Team.'))) {
        return { errors: [{ type: 'INSUFFICIENT_SCOPES', message: "A team's fields need the read:org scope." }] };
      }
      if (fullPulls > world.maxFullPulls) return TIMEOUT;
      const { data, errors } = await execute({
        schema,
        document,
        rootValue: { ...rootFor(world, token), ...mutationsFor(world, token) },
        variableValues: variables,
      });
      return { data, errors: errors?.map(formatError) };
    },
  };
}
