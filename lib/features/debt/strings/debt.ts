// The dashboard's Debt tab.

import { plural } from '@/lib/core/text/grammar';
import { FETCH_ERRORS } from '@/lib/core/text/strings';
import type { Forge } from '@/lib/core/types/conversation';
import type { PostOutcome } from '@/lib/features/debt/types';
import { whyNotPosted } from '@/lib/integrations/channels/strings';
import { siteName } from '@/lib/integrations/forges/common/urls';
import { describeProblem } from '@/lib/integrations/forges/problem-strings';

const POSTING_RESULTS = {
  posted: 'The comment was posted.',
  updated: 'Your comment was updated.',
  current: 'Your comment says this already.',
  moved: 'There has been a push since this check, so nothing was posted. Check again.',
  'not-checked': 'Nothing was checked, so nothing was posted.',
  clean: 'It is clean, so nothing was posted.',
  colleague: 'A colleague’s debt comment is there, so nothing was posted.',
  ...FETCH_ERRORS,
};

export function postingLine(posting: PostOutcome, forge: Forge, now: number): string {
  if (posting.state === 'unread') {
    const { cause, fix } = describeProblem(posting.problem, now);
    return `${cause} ${fix}`;
  }
  if (!('cause' in posting)) return POSTING_RESULTS[posting.state];
  return `${posting.state === 'refused' ? 'The comment was not posted.' : 'The comment may have been posted.'} ${whyNotPosted(posting, forge)}`;
}

export const DEBT = {
  tab: 'Debt',
  check: 'Check debt',
  about:
    'Finds the technical debt that a pull request adds to TypeScript and JavaScript, and passes or fails it at a gate. It runs in this browser, and needs no model.',
  describeAutomatic: (repositories: number) =>
    `checks and comments on pushes in ${plural(repositories, 'repository', 'repositories')}`,
  heading: 'What debt does a pull request add?',
  intro:
    'Choose one, or paste its link. Its TypeScript and JavaScript are checked here, in this browser, and pass or fail a gate. Nothing is posted or sent to a model until you press a button for that.',
  advisory: 'The gate stops a merge only where CI runs `npm run debt`. From here it is advice.',
  button: 'Show “Check debt” on pull requests’ own pages',
  reading: (files: number) => (files ? `Read ${plural(files, 'file')}…` : 'Listing the changed files…'),
  again: 'Check again',
  gates: { PASS: 'PASS', FAIL: 'FAIL', NOT_CHECKED: 'Not checked' },
  gate: 'Gate',
  violations: 'Violations',
  points: (count: number) => plural(count, 'point'),
  byLlm: 'Explained by a model',
  llm: {
    title: 'Explanations',
    none: 'With a model set up, the most severe violations can be explained, each with a fix in code.',
    setUp: 'Set up a model',
    off: '`radar.yml` turns explanations off for this repository.',
    offer: (count: number, model: string) =>
      `${plural(count, 'violation')} can be explained by ${model}, in one request.`,
    done: 'The most severe violations are explained. An unchanged one is not paid for again.',
    request: 'See exactly what is sent',
    ask: 'Send and explain',
    asking: 'Asking…',
    failed: 'There are no explanations, so the comment has only the standard text.',
  },
  comment: {
    title: 'The comment',
    preview: 'Preview',
    source: 'Its Markdown',
    colleague: (handle: string) => `${handle || 'Somebody'} has left a debt comment already. Yours would be a second.`,
    inYourName: 'It is posted in your name.',
    post: 'Post the comment',
    update: 'Update your comment',
    posting: 'Posting…',
  },
  automatic: {
    title: 'Later pushes',
    on: (repository: string) => `Check every later push in ${repository}, and keep the comment current`,
    advice:
      'In your name, while this browser is open. A clean pull request gets no comment, nor does one with a colleague’s. The token must be able to write.',
    explain: (model: string) => `Also send the most severe violations to ${model}, without asking`,
    heading: 'Automatic checks',
    where: (name: string, site: string) => `${name} on ${siteName(site)}`,
    withLlm: 'with explanations',
    stop: 'Stop',
    stopIn: (name: string) => `Stop checking ${name}`,
    none: 'No push since it was turned on.',
    unfinished: 'The check has not finished.',
  },
};
