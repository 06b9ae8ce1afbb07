import type { LlmFailure, LlmField, LlmSettings, Spending, Usage } from './types';

const COUNT_FORMAT = new Intl.NumberFormat('en-GB');
const DOLLAR_FORMAT = new Intl.NumberFormat('en-GB', {
  style: 'currency',
  currency: 'USD',
  currencyDisplay: 'narrowSymbol',
});

function hostOf({ provider, baseUrl }: LlmSettings): string {
  return provider === 'anthropic' ? 'api.anthropic.com' : new URL(baseUrl).host;
}

export function llmLabel(settings: LlmSettings): string {
  return `${settings.model} at ${hostOf(settings)}`;
}

interface FailureContext {
  server: string;
  model: string;
  isAnthropic: boolean;
}

const FAILURES: Record<LlmFailure['cause'], (context: FailureContext) => string> = {
  'no-model': () => 'No model is set up. Add one under Model in the settings.',
  'no-permission': ({ server }) =>
    `The browser does not let the radar reach ${server}. Save the model again in the settings, and allow it.`,
  'over-cap': () =>
    'This call could exceed your monthly cap. Raise it under Model in the settings, or wait for next month.',
  offline: ({ server, isAnthropic }) =>
    `The radar cannot reach ${server}. Check the connection${isAnthropic ? '' : ', and that the server is running'}.`,
  'key-rejected': ({ server }) =>
    `The key is missing, or ${server} does not accept it. Replace it under Model in the settings.`,
  'origin-refused': ({ server, isAnthropic }) =>
    isAnthropic
      ? 'Your Anthropic organisation does not allow requests from a browser. Ask its administrator, or use another organisation’s key.'
      : `Requests from a browser extension are refused by ${server}. For Ollama, set OLLAMA_ORIGINS to chrome-extension://* (in Firefox, moz-extension://*) and restart it.`,
  'unknown-model': ({ server, model }) =>
    `There is no ${model} at ${server}. Check its name under Model in the settings.`,
  'rate-limited': ({ server }) => `Too many requests have gone to ${server} for now. Try again in a few minutes.`,
  'spend-limit': ({ server }) =>
    `Your account at ${server} is out of credit or at its spend limit. Add credit or raise the limit there.`,
  overloaded: ({ server }) => `There is too much load, or a server error, at ${server}. Try again later.`,
  loading: ({ server }) => `The model at ${server} is still loading. Try again in a minute.`,
  rejected: ({ server, isAnthropic }) =>
    `The request was not accepted by ${server}. Check ${isAnthropic ? '' : 'the address, and '}that the model can answer to a JSON schema.`,
  'timed-out': ({ server }) => `Nothing came from ${server} for too long. Try again, or choose a faster model.`,
  cancelled: () => 'The call was stopped before the model had answered.',
  refusal: () => 'The model declined to answer. Another model may not.',
  'cut-off': () => 'The model’s answer was cut off. Try again, or choose another model.',
  'context-too-small': ({ server }) =>
    `The model at ${server} has no room for all that was sent and its answer. Raise its context length to 32,000 tokens or more, or choose another model.`,
  invalid: () =>
    'The model’s answer was not in the form that was asked for. Try again, or choose a more capable model.',
};

export function describeLlmFailure({ cause, code }: LlmFailure, settings: LlmSettings | null): string {
  const context = {
    server: settings ? hostOf(settings) : 'the model’s server',
    model: settings ? `model “${settings.model}”` : 'such model',
    isAnthropic: settings?.provider === 'anthropic',
  };
  return `${FAILURES[cause](context)}${code ? ` (${code})` : ''}`;
}

export function formatTokens({ inputTokens, outputTokens }: Usage): string {
  return `${COUNT_FORMAT.format(inputTokens)} tokens in, ${COUNT_FORMAT.format(outputTokens)} out`;
}

export function formatCost(dollars: number): string {
  return dollars > 0 && dollars < 0.01 ? 'under $0.01' : DOLLAR_FORMAT.format(dollars);
}

export function usageLine(usage: Usage): string {
  return `${usage.atMost ? 'At most ' : ''}${formatTokens(usage)} · ${formatCost(usage.dollars)}`;
}

export function spendingLine(spending: Spending, { monthlyCap }: LlmSettings): string {
  const line = `This month: ${formatTokens(spending)} · ${formatCost(spending.dollars)} of your ${DOLLAR_FORMAT.format(monthlyCap)} cap`;
  return spending.atMost ? `${line}. A call whose cost is not known is counted at its highest possible cost.` : line;
}

const PRICE_FIX = 'Type the price of a million tokens in US dollars, such as 2.50. The cap is counted with it.';

export const LLM_FIELDS: Record<LlmField, { label: string; fix: string }> = {
  baseUrl: {
    label: 'Server address',
    fix: 'Type an address that starts with https://, or with http:// for localhost or 127.0.0.1 only. Leave out any password or query.',
  },
  model: { label: 'Model name', fix: 'Type the name as the server knows it, without spaces.' },
  key: { label: 'API key', fix: 'Copy the whole key, which has no spaces.' },
  inputPrice: { label: 'Input price', fix: PRICE_FIX },
  outputPrice: { label: 'Output price', fix: PRICE_FIX },
  monthlyCap: { label: 'Monthly cap', fix: 'Type an amount in US dollars, such as 5 or 12.50.' },
};

export const PROVIDERS: Record<LlmSettings['provider'], { name: string; hint: string; key: string; prices: string }> = {
  anthropic: {
    name: 'Anthropic',
    hint: 'Claude, with a key from its console',
    key: 'sk-ant-…',
    prices: 'They are filled in for the models that the radar knows.',
  },
  'openai-compatible': {
    name: 'OpenAI-compatible',
    hint: 'Ollama, llama.cpp or a hosted service',
    key: 'Leave empty if the server needs none',
    prices: 'Leave them empty only if the server is free: the cap then stops nothing.',
  },
};

export const LLM_SETTINGS = {
  title: 'Model',
  intro:
    'Optional. A language model can give a second opinion on doubtful comments, explain what a debt check finds, and review a diff, with your own key or on your own server.',
  provider: 'Provider',
  addressExample: 'http://localhost:11434',
  amounts: 'Amounts are in US dollars, and prices are for a million tokens.',
  privacy: 'The key stays in this browser, and is sent only to the server that it belongs to.',
  setUp: 'Set up',
  change: 'Change',
  remove: 'Remove',
  test: 'Send a test',
  testing: 'Asking…',
  keep: 'Leave empty to keep the current one',
  mistyped: (label: string, typed: string) => `“${label}” ${typed.trim() ? 'does not look right' : 'is needed'}.`,
  denied: 'The browser did not give permission.',
  deniedFix: 'Save again, and allow the radar to reach the model’s server.',
  tested: (usage: Usage) => `The model answered. ${usageLine(usage)}`,
  testFailed: 'The test failed.',
};
