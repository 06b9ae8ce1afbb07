// A request is named from the lists here, so that no id, name, query or webhook's path can reach the log.
import type { LoggedService } from './types';

/** The fixed parts of the forges' routes. Any other part is written as `*`. */
const ROUTE_WORDS = new Set(
  `api v3 v4 graphql user users teams orgs organizations memberships repos pulls issues comments reviews files rules compare
  projects groups merge_requests discussions notes draft_notes approvals approval_state reviewers diffs todos events
  personal_access_tokens self repository branches tree raw
  _apis connectionData git repositories pullrequests pullRequests threads labels iterations changes items refs policy
  evaluations statuses`.split(/\s+/),
);

/** The only hosts that are logged by name. Any other host is self-hosted, and its name is private. */
const PUBLIC_HOSTS = [
  'github.com',
  'api.github.com',
  'gitlab.com',
  'dev.azure.com',
  'slack.com',
  'hooks.slack.com',
  'api.resend.com',
  'api.anthropic.com',
  'api.openai.com',
  'mcp.linear.app',
  'mcp.atlassian.com',
];

/** The API endpoints of channels and LLMs that are logged by name. */
const ENDPOINT = /\/(chat\.postMessage|users\.lookupByEmail|emails|messages|chat\/completions)$/;
/** The GraphQL document comes first in the body, and is our own text, so its operation name is safe to log. */
const GRAPHQL_OPERATION = /^\{"query":"(?:query|mutation) ([A-Za-z]{1,40})/;
const MCP_METHOD = /"method":"(initialize|server\/discover|notifications\/initialized|tools\/(?:list|call))"/;

export function publicHost(host: string): string | undefined {
  return PUBLIC_HOSTS.find((known) => known === host);
}

function operationOf(service: LoggedService, path: string, body: string): string | undefined {
  if (service === 'tracker') return MCP_METHOD.exec(body)?.[1];
  if (service === 'model') return ENDPOINT.exec(path)?.[1];
  if (service === 'channel') return ENDPOINT.exec(path)?.[1] ?? 'webhook';
  const route = path.replace(/[^/]+/g, (part) => (ROUTE_WORDS.has(part) ? part : '*'));
  return `${route} ${GRAPHQL_OPERATION.exec(body)?.[1] ?? ''}`.trim();
}

/** Returns a name that is safe to log, such as `GET api.github.com /user/teams`. */
export function nameRequest(service: LoggedService, url: string, { method = 'GET', body }: RequestInit = {}): string {
  const { host, pathname } = new URL(url);
  const operation = operationOf(service, pathname, typeof body === 'string' ? body : '');
  return [method, publicHost(host), operation].filter(Boolean).join(' ');
}
