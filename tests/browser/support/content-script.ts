import { expect } from '@playwright/test';

/**
 * Opens a page and gives a way to run code as the extension's content script there, which the page itself cannot.
 * `prepare` runs in that world just before the content script does.
 */
export async function openAsContentScript({ context, settings }, url, prepare = () => {}) {
  const script = new URL('/content-scripts/pull-page.js', settings.url()).href;
  const page = await context.newPage();
  const session = await context.newCDPSession(page);
  let contextId: number | undefined;

  session.on('Debugger.scriptParsed', (parsed) => {
    if (parsed.url === script) contextId = parsed.executionContextId;
  });
  await session.send('Debugger.enable');
  // A breakpoint's condition runs where the breakpoint is, and being false stops nothing.
  await session.send('Debugger.setBreakpointByUrl', { url: script, lineNumber: 0, condition: `void (${prepare})()` });
  await page.goto(url);
  await expect.poll(() => contextId).toBeDefined();

  async function run(code, argument) {
    const { result, exceptionDetails } = await session.send('Runtime.evaluate', {
      expression: `(${code})(${JSON.stringify(argument)})`,
      contextId,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  }
  return { page, run };
}
