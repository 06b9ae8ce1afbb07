import browser from 'webextension-polyfill';

/** Asks the worker to send the digest now. Resolves once it has tried, or has found a reason to send nothing. */
export async function requestDigest(): Promise<void> {
  await browser.runtime.sendMessage({ type: 'send-digest' });
}

/** Asks the worker to put to the LLM again the questions that failed. */
export async function requestSecondOpinionRetry(): Promise<void> {
  await browser.runtime.sendMessage({ type: 'retry-second-opinion' });
}
