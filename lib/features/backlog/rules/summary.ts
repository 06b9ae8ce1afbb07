import type { PersonSetting } from '@/lib/core/settings/types';
import type { Instant, PullRequest } from '@/lib/core/types/conversation';
import type { BacklogPull } from '@/lib/features/backlog/types';
import type { Classifier } from '@/lib/features/radar/engine/classifier/types';
import { isHuman, ownersOf } from '@/lib/features/radar/engine/people';
import { nudgeCommentsOf, scoreOf } from './markers';
import { approvalsOf, whoseTurn } from './turn';

export interface SummaryInputs extends Pick<BacklogPull, 'readAt' | 'judgedWith'> {
  people: PersonSetting[];
  classifier: Classifier;
  /** The pull request's previous record. */
  last: BacklogPull | undefined;
}

/** Reduces a pull request and its conversation to the backlog's record. */
export function summarise(
  pull: PullRequest,
  { people, classifier, last, readAt, judgedWith }: SummaryInputs,
): BacklogPull {
  const { id, repository, number, url, createdAt, revision, title, author, draft } = pull;
  const summary = { id, repository, number, url, createdAt, revision, title, author, draft };
  const isByBot = author !== null && !isHuman(author, people);
  const owners = isByBot ? ownersOf(pull, people) : [];
  return {
    ...summary,
    readAt,
    judgedWith,
    byBot: isByBot && !owners.length,
    ...(owners.length > 0 && { owners }),
    agesFrom: agesFrom(pull, last, readAt),
    labels: pull.labels ?? last?.labels ?? [],
    turn: whoseTurn(pull, people, classifier),
    approvers: approvalsOf(pull).flatMap((review) => review.author?.handle ?? []),
    nudgeComments: nudgeCommentsOf(pull),
    score: scoreOf(pull),
  };
}

/**
 * Returns the time from which the age counts. If the forge does not record when a pull request left draft, the time at
 * which we first saw that is used.
 */
function agesFrom({ draft, readyAt, createdAt }: PullRequest, last: BacklogPull | undefined, readAt: Instant): Instant {
  return draft ? createdAt : (readyAt ?? (last?.draft ? readAt : (last?.agesFrom ?? createdAt)));
}
