// What goes wrong between the radar and a forge. A fault takes the forge's true answer, and gives what arrives instead.
import { onTestFinished, vi } from 'vitest';

const SSO = { 'x-github-sso': 'required; url=https://github.com/orgs/sample/sso' };

/** The first node of a GraphQL answer fails, beside the others. */
function withFailedNode(reply, error, headers) {
  const [, ...others] = reply.body.data?.nodes ?? [];
  return { headers, body: { data: { nodes: [null, ...others] }, errors: [{ path: ['nodes', 0], ...error }] } };
}

export const FAULTS_OF_ANY_FORGE = {
  'server error': () => ({ status: 500, body: 'Internal error' }),
  'gateway time-out': () => ({ status: 504, body: '' }),
  maintenance: () => ({ status: 503, headers: { 'retry-after': '240' }, body: 'Back soon' }),
  'too many requests': () => ({ status: 429, headers: { 'retry-after': '240' }, body: 'Retry later' }),
  'a page for an answer': () => ({ body: '<title>Guest network</title>' }),
  'cut mid-body': (reply) => ({ ...reply, broken: 'cut' }),
  'hang mid-body': (reply) => ({ ...reply, headers: { 'x-hangs': 'yes' }, broken: 'hangs' }),
  'revoked token': () => ({ status: 401, body: { message: 'Bad credentials' } }),
};

export const FAULTS_OF_GITHUB = {
  'primary limit': () => ({
    headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(Math.floor(Date.now() / 1000) + 240) },
    body: { errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded.' }] },
  }),
  'secondary limit': () => ({ status: 403, body: { message: 'You have exceeded a secondary rate limit.' } }),
  'query time-out': () => ({ body: { data: null, errors: [{ message: 'The query ran out of time.' }] } }),
  'null node': (reply) => withFailedNode(reply, { type: 'INTERNAL', message: 'Something went wrong.' }),
  'lapsed SSO': (reply) =>
    withFailedNode(reply, { type: 'FORBIDDEN', message: 'SAML', extensions: { saml_failure: true } }, SSO),
};

export const FAULTS = { ...FAULTS_OF_ANY_FORGE, ...FAULTS_OF_GITHUB };

/** Stands in front of a simulator. While `tamper` is set, it sees each answer and may give another. */
export function unreliable(simulator) {
  return {
    hosts: simulator.hosts,
    simulator,
    tamper: null,
    async handle(incoming) {
      const reply = await this.simulator.handle(incoming);
      return (await this.tamper?.(reply, incoming)) ?? reply;
    },
  };
}

/** Lets the time of a request run out as soon as its answer hangs, so that no test waits for it. */
export function hurryHangs() {
  const controllers = new WeakMap();
  const spy = vi.spyOn(AbortSignal, 'timeout').mockImplementation(() => {
    const controller = new AbortController();
    controllers.set(controller.signal, controller);
    return controller.signal;
  });
  onTestFinished(() => spy.mockRestore());
  const send = fetch;
  vi.stubGlobal('fetch', async (url, init) => {
    const response = await send(url, init);
    if (response.headers.has('x-hangs')) setImmediate(() => controllers.get(init.signal).abort());
    return response;
  });
}

/** The database refuses every write until the returned function is called. */
export function fillDisk() {
  const spy = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('Encountered disk full.', 'QuotaExceededError');
  });
  const free = () => spy.mockRestore();
  onTestFinished(free);
  return free;
}
