// One session with an MCP server over Streamable HTTP.
import { Client, ProtocolError, StreamableHTTPClientTransport, type Tool } from '@modelcontextprotocol/client';
import * as v from 'valibot';
import { oneLine } from '../text/one-line';
import { TrackerFailure } from './failure';

const TIMEOUT_MS = 30_000;

export interface Connection {
  /** The first of the names that the server lists. Vendors rename their tools. */
  find(...names: string[]): Tool | undefined;
  /** The same, where the tracker is of no use without it. */
  need(...names: string[]): Tool;
  /** Gives the answer's text. */
  call(tool: Tool, input: Record<string, unknown>): Promise<string>;
  close(): Promise<void>;
}

export function takes({ inputSchema }: Tool, argument: string): boolean {
  return argument in (inputSchema.properties ?? {});
}

export function readJson<Shape extends v.GenericSchema>(shape: Shape, text: string): v.InferOutput<Shape> {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), shape), text);
  if (!parsed.success) throw new TrackerFailure('unreadable');
  return parsed.output;
}

interface Server {
  url: string;
  key: string;
  authorization: string;
}

export async function connect({ url, key, authorization }: Server, signal?: AbortSignal): Promise<Connection> {
  const client = new Client({ name: 'pr-feedback-radar', version: '1' }, { versionNegotiation: { mode: 'auto' } });
  const options = { timeout: TIMEOUT_MS, signal };
  // The SDK wraps a status in one error or another, depending on the stage that it had reached.
  let status: number | undefined;
  const transport = new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers: key ? { authorization } : {} },
    async fetch(address, init) {
      const isCall = init?.method === 'POST';
      if (isCall) status = undefined;
      const response = await fetch(address, { ...init, credentials: 'omit', redirect: 'manual' });
      if (isCall) status = response.status;
      return response;
    },
  });

  function refusal(words: string): TrackerFailure {
    const secrets = key ? [authorization.slice(authorization.indexOf(' ') + 1), key] : [];
    const harmless = secrets.reduce((text, secret) => text.replaceAll(secret, '[key]'), words);
    return new TrackerFailure('refused', oneLine(harmless, 200));
  }
  async function close(): Promise<void> {
    void transport
      .terminateSession()
      .catch(() => {})
      .then(() => client.close());
  }

  let tools: Tool[];
  try {
    await client.connect(transport, options);
    ({ tools } = await client.listTools(undefined, options));
  } catch (error) {
    await client.close();
    signal?.throwIfAborted();
    const isSilent = status === undefined || status >= 500 || /timed out/i.test(String(error));
    throw failureOf(status) ?? new TrackerFailure(isSilent ? 'no-answer' : 'not-mcp');
  }

  const find: Connection['find'] = (...names) => names.flatMap((name) => tools.filter((tool) => tool.name === name))[0];
  return {
    find,
    need(...names) {
      const tool = find(...names);
      if (!tool) throw new TrackerFailure('no-tool', names[0]);
      return tool;
    },
    async call({ name }, input) {
      const { content, isError } = await client.callTool({ name, arguments: input }, options).catch((error) => {
        signal?.throwIfAborted();
        const isRefused = error instanceof ProtocolError;
        throw failureOf(status) ?? (isRefused ? refusal(error.message) : new TrackerFailure('no-answer'));
      });
      const text = content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n');
      if (isError) throw refusal(text);
      return text;
    },
    close,
  };
}

function failureOf(status: number | undefined): TrackerFailure | undefined {
  if (status === 401) return new TrackerFailure('key-rejected');
  if (status === 403) return new TrackerFailure('forbidden');
  return status === 429 ? new TrackerFailure('rate-limited') : undefined;
}
