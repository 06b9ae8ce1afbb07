const MAX_SILENCE_MS = 20_000;
const PROGRESS_STEP_BYTES = 50e6;

const megabytes = (bytes: number): number => Math.round(bytes / 1e6);

/** Downloads a file of known size into memory, with progress on stderr. A failure's message is its bare cause. */
export async function download(url: URL, size: number): Promise<Uint8Array> {
  const stall = new AbortController();
  const timer = setTimeout(() => stall.abort(), MAX_SILENCE_MS);
  const bytes = new Uint8Array(size);
  let received = 0;
  const step = () => Math.floor(received / PROGRESS_STEP_BYTES);
  try {
    const response = await fetch(url, { signal: stall.signal });
    if (!response.ok || !response.body) throw new Error(`it answered with status ${response.status}`);
    console.error(`Downloading ${url.pathname.split('/').at(-1)} (${megabytes(size)} MB) from ${url.host}…`);
    for await (const chunk of response.body) {
      timer.refresh();
      if (received + chunk.length > size) throw new Error(`it sent more than the ${size} bytes expected`);
      const before = step();
      bytes.set(chunk, received);
      received += chunk.length;
      if (step() > before) console.error(`  ${megabytes(received)} of ${megabytes(size)} MB`);
    }
    if (received < size) throw new Error(`it sent ${received} of ${size} bytes`);
    return bytes;
  } catch (error) {
    if (stall.signal.aborted) throw new Error(`it sent nothing for ${MAX_SILENCE_MS / 1000} seconds`);
    // Node reports every network failure as a TypeError, with the reason in its cause.
    if (!(error instanceof TypeError)) throw error;
    if (received) throw new Error(`the connection broke after ${received} of ${size} bytes`);
    const cause: Partial<NodeJS.ErrnoException> = error.cause instanceof Error ? error.cause : error;
    throw new Error(`it could not be reached: ${cause.code ?? cause.message}`);
  } finally {
    clearTimeout(timer);
    // An unread response would keep its connection, and with it the process, alive.
    stall.abort();
  }
}
