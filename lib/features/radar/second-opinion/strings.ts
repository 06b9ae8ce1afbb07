import { countRepositories } from '@/lib/core/backup/strings';
import { formatList, plural } from '@/lib/core/text/grammar';
import { formatClock } from '@/lib/core/text/times';
import type { Instant } from '@/lib/core/types/conversation';
import { isLocal } from '@/lib/integrations/llm/address';
import { formatCost, formatTokens, llmLabel } from '@/lib/integrations/llm/strings';
import type { LlmSettings } from '@/lib/integrations/llm/types';
import type { DailyCap, DailyUsage, SecondOpinionConsent } from './types';

function serversOf(consents: SecondOpinionConsent[]): string {
  return formatList([...new Set(consents.map(({ server }) => new URL(server).host))]);
}

export const SECOND_OPINION = {
  title: 'Second opinion',
  intro: 'Optional. Your model can decide the comments that the radar is in doubt about.',
  needsModel: 'Set one up under Model first. No comment is sent until you tick a repository here.',
  sent: 'What is sent',
  sentAbout:
    'Each doubtful comment, with up to eight around it. Names become roles and secrets are masked, though either can be missed. Titles, links and code blocks are left out.',
  where: 'Where to',
  whereAbout: (llm: LlmSettings) => `${llmLabel(llm)}, ${isLocal(llm) ? 'on' : 'outside'} this computer.`,
  effect: 'What it can do',
  effectAbout: 'List that comment, or put it under “Not sure”. It cannot hide anything.',
  repositories: 'Repositories to ask about',
  noRepositories: 'Repositories appear here once a scan has found a pull request in them.',
  otherServer: (consents: SecondOpinionConsent[]) =>
    `The second opinion has stopped in ${countRepositories(consents.length)}.`,
  otherServerFix: (consents: SecondOpinionConsent[]) =>
    `You allowed sending to ${serversOf(consents)}, and your model is now elsewhere. Tick a repository again to send its comments there.`,
  leaveOff: 'Leave it off',

  maxRequests: 'Daily cap on requests',
  requests: (count: number) => plural(count, 'request'),
  maxDollars: 'Daily cap on cost',
  maxDollarsHint: 'The model’s monthly cap applies too.',
  today: (usage: DailyUsage, cap: DailyCap, isPriced: boolean) =>
    [
      `Today: ${usage.requests} of ${plural(cap.requests, 'request')}`,
      `${usage.atMost ? 'at most ' : ''}${formatTokens(usage)}`,
      ...(isPriced ? [`${formatCost(usage.dollars)} of ${formatCost(cap.dollars)}`] : []),
    ].join(' · '),

  capReached: 'Today’s cap is reached.',
  capReachedFix: 'The radar decides by itself until tomorrow, unless you raise the cap.',
  paused: (until: Instant) => `The second opinion is paused until ${formatClock(until)}.`,
  undecided: (count: number) => `The model did not decide ${plural(count, 'comment')}.`,
  localVerdicts: 'The radar’s own verdicts stand.',
  retry: 'Try again',

  restored: (consents: SecondOpinionConsent[]) =>
    `Sends doubtful comments from ${countRepositories(consents.length)} to ${serversOf(consents)}`,
};
