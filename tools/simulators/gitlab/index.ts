import type { ApiRequest, Incoming, Intercept, Reply, Service } from '@/tools/simulators/network';
import { SCRIPT_PATH, script } from '@/tools/simulators/site/page';
import { answerApi } from './api';
import { answerGraphQL } from './graphql';
import { type Plan, RateLimit } from './rate-limit';
import { answerSite } from './site';
import { type User, World } from './world';
import { answerWrite } from './writes';

interface Token {
  value: string;
  user: User;
  scopes: string[];
  /** A date, at whose start it expires. */
  expires: string | null;
}

export class GitLabSimulator extends World implements Service {
  readonly hosts: string[];
  readonly requests: ApiRequest[] = [];
  readonly tokens: Token[] = [];
  /** Who is signed in on the site. */
  signedIn = 'sample-you';
  plan: Plan = 'ultimate';
  private readonly rateLimit = new RateLimit();
  intercept: Intercept = () => undefined;
  /** Runs between taking a request and answering it. */
  beforeReply: (request: ApiRequest) => unknown = () => undefined;

  constructor(base = 'https://gitlab.com') {
    super(base);
    this.hosts = [new URL(base).host];
  }

  token(username: string, details: Partial<Token> = {}): Token {
    const token = {
      value: `glpat-sample.${this.nextId()}`.padEnd(26, 'x'),
      user: this.user(username),
      scopes: ['read_api'],
      expires: null,
      ...details,
    };
    this.tokens.push(token);
    return token;
  }

  async handle(incoming: Incoming): Promise<Reply> {
    const { method, url, headers, at } = incoming;
    if (url.pathname === SCRIPT_PATH) return script();
    const api = `${this.base}/api/v4/`;
    const isGraphQL = url.origin + url.pathname === `${this.base}/api/graphql`;
    if (!isGraphQL && !url.href.startsWith(api)) return answerSite(this, this.signedIn, incoming);

    const route = isGraphQL ? 'graphql' : (url.origin + url.pathname).slice(api.length);
    const request = { name: `${method} ${route}`, isWrite: method !== 'GET', url, headers, at };
    this.requests.push(request);
    const planted = await this.intercept(request);
    if (planted) return planted;

    const token = this.tokens.find(({ value }) => value === headers['private-token']);
    if (!token) return { status: 401, body: { message: '401 Unauthorized' } };
    if (token.expires && Date.parse(token.expires) <= Date.now()) {
      return { status: 401, body: { error: 'invalid_token', error_description: 'Token is expired.' } };
    }
    const limited = this.rateLimit.count(this.plan, token.user.id, at);
    if (limited.status) return { ...limited, body: 'Retry later' };
    if (route === 'personal_access_tokens/self') return { body: { scopes: token.scopes, expires_at: token.expires } };
    const needed = request.isWrite
      ? ['api']
      : route === 'user'
        ? ['api', 'read_api', 'read_user']
        : ['api', 'read_api'];
    if (!needed.some((scope) => token.scopes.includes(scope))) {
      return { status: 403, body: { error: 'insufficient_scope', error_description: 'The token lacks a scope.' } };
    }
    const reply = request.isWrite
      ? answerWrite(this, token.user, route, incoming)
      : isGraphQL
        ? await answerGraphQL(this, url.searchParams)
        : answerApi(this, token.user, route.split('/').map(decodeURIComponent), url.searchParams);
    await this.beforeReply(request);
    return { ...reply, headers: { ...limited.headers, ...reply.headers } };
  }
}
