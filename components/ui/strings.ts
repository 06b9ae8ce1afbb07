import { formatList } from '@/lib/core/text/grammar';
import { FORGE_NAMES } from '@/lib/integrations/forges/descriptions';

export const ERRORS = {
  uncaught: 'Something went wrong.',
  uncaughtFix: 'What you last did may not have finished. Try it again, and report it if it keeps happening.',
  notShown: 'This could not be shown.',
  notShownFix: 'Try again, and report it if it keeps happening.',
  slow: 'The radar is taking a long time to open its data.',
  slowFix: 'Close its other tabs, or restart the browser.',
  retry: 'Try again',
  reload: 'Reload',
  dismiss: 'Dismiss',
  diagnostics: 'Copy diagnostics…',
};

export const PULL_PICKER = {
  list: 'Pull requests',
  search: 'Search, or paste a link',
  noMatch: 'No pull request that has been read matches.',
  notALink: 'That is not a link to a pull request.',
  notALinkFix: `Copy the address of its page on ${formatList(FORGE_NAMES, 'disjunction')}.`,
};

export const atCommit = (commit: string): string => `at ${commit.slice(0, 8)}`;

export const imageLabel = (alt: string): string => (alt ? `Image: ${alt}` : 'Image');

export const TOOL_SWITCH = {
  isOff: (tool: string) => `${tool} is turned off.`,
  offAdvice: 'You can use it here, but nothing links to it and it does nothing by itself.',
  turnOn: (tool: string) => `Turn on ${tool}`,
  whileOn: (automatic: string) => `It ${automatic}.`,
  whenOnAgain: (automatic: string) => `Once it is on, it ${automatic} again.`,
};
