import type { Incoming, Reply, Service } from '../network';
import type { Token } from './accounts';
import { type Query, readQuery } from './graphql';
import { Pull, type PullDetails } from './pull';
import { answerRest, NOT_FOUND } from './rest';
import { answerSite } from './site';
import { World } from './world';

export interface ApiRequest {
  /** The GraphQL operation, or the REST method and path. */
  name: string;
  isWrite: boolean;
  variables: Record<string, unknown>;
  points: number;
  fullPulls: number;
  headers: Incoming['headers'];
}

const POINTS_AN_HOUR = 5000;

export class GitHubSimulator extends World implements Service {
  readonly hosts = ['github.com', 'api.github.com', 'github.githubassets.com'];
  readonly requests: ApiRequest[] = [];
  /** Who is signed in on the site. */
  signedIn = 'sample-you';
  pointsLeft = POINTS_AN_HOUR;
  /** Sees each API request first. What it returns is sent in place of the answer. */
  intercept: (request: ApiRequest) => Promise<Reply | undefined> | Reply | undefined = () => undefined;

  pull(repository: string, details: PullDetails): Pull {
    return new Pull(this, this.repository(repository), details);
  }

  async handle(incoming: Incoming): Promise<Reply> {
    const { method, url, headers, body } = incoming;
    if (url.host !== 'api.github.com') return answerSite(this, this.signedIn, incoming);

    const query = method === 'POST' && url.pathname === '/graphql' ? readQuery(body) : undefined;
    const rest = {
      name: `${method} ${url.pathname}`,
      isWrite: method !== 'GET',
      variables: {},
      points: 0,
      fullPulls: 0,
    };
    const request = { ...(query ?? rest), headers };
    this.requests.push(request);
    const planted = await this.intercept(request);
    if (planted) return planted;

    const value = headers.authorization?.match(/^(?:token|bearer) (\S+)$/i)?.[1];
    const token = this.tokens.find((each) => each.value === value && (each.expiresAt ?? Infinity) > Date.now());
    if (!token) return { status: 401, body: { message: 'Bad credentials' } };
    const reply = query
      ? await this.answerQuery(query, token)
      : method === 'GET'
        ? answerRest(this, token, url)
        : NOT_FOUND;
    return { ...reply, headers: { ...headersAbout(token), ...reply.headers } };
  }

  private async answerQuery(query: Query, token: Token): Promise<Reply> {
    const limited = query.points > this.pointsLeft;
    if (!limited) this.pointsLeft -= query.points;
    const reset = Math.ceil(Date.now() / 3_600_000) * 3600;
    return {
      headers: { 'x-ratelimit-remaining': String(this.pointsLeft), 'x-ratelimit-reset': String(reset) },
      body: limited
        ? { errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded.' }] }
        : await query.run(this, token),
    };
  }
}

function headersAbout({ scopes, expiresAt }: Token): Record<string, string> {
  const expiry = expiresAt && `${new Date(expiresAt).toISOString().slice(0, 19).replace('T', ' ')} UTC`;
  return {
    'cache-control': 'private, max-age=60',
    ...(scopes && { 'x-oauth-scopes': scopes.join(', ') }),
    ...(expiry && { 'github-authentication-token-expiration': expiry }),
  };
}
