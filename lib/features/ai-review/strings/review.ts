// The dashboard's Review tab.

import { plural } from '@/lib/core/text/grammar';
import type { DiffReview, ParentIssue, PublicationStatus, ReviewPreview } from '@/lib/features/ai-review/types';
import { TRACKERS } from '@/lib/integrations/trackers/strings';
import type { TrackerName } from '@/lib/integrations/trackers/types';

const PUBLICATIONS: Record<PublicationStatus, string> = {
  unpublished: 'not published',
  partly: 'partly published',
  published: 'published',
};

export const REVIEW = {
  tab: 'Review',
  about:
    'Has your own model review a pull request’s diff. You see what would be sent before it goes, and the whole review before any of it is posted.',
  heading: 'Review a pull request’s diff with a model',
  intro:
    'Choose one, or paste its link. You see what would go to the model before it goes, and the whole review before any of it is posted.',
  needsModel: 'A review needs a model, with your own key or on your own server.',
  setUpModel: 'Set up a model',
  button: 'Show “Review this” on pull requests’ own pages',
  recent: 'Recent reviews',
  recentLine: ({ pull }: DiffReview, publication: PublicationStatus, ago: string) =>
    `${pull.repository.name} #${pull.number} · ${ago} · ${PUBLICATIONS[publication]}`,
  leftOut: (count: number) => `Not reviewed: ${plural(count, 'file')}`,
  procedure: 'Steps of the review',

  start: {
    reading: 'Listing the changed files…',
    retry: 'Try again',
    back: 'Back to the last review',
    title: 'Before it starts',
    sends: (files: number, model: string, tracker: TrackerName | null) =>
      `The diff of ${plural(files, 'file')} goes to ${model}, with secrets masked. So do the title and description${tracker ? ', the issue’s hand-off,' : ''} and any surrounding lines${tracker ? ' or sections of the specification' : ''} that the review needs. Nothing is posted yet.`,
    files: (count: number) => `To review: ${plural(count, 'file')}`,
    parent: (tracker: TrackerName) => `Parent issue in ${TRACKERS[tracker].name}`,
    proposed: (parents: ReviewPreview['parents']) =>
      parents.length
        ? `Named in the pull request: ${parents.map(({ id, from }) => `\`${id}\` (${from})`).join(', ')}`
        : 'The branch, title and description name none. Type its id, or paste its link.',
    replaces: (hasGoneOut: boolean) =>
      hasGoneOut
        ? 'The last review is only partly published. A new one replaces it, and its remaining steps are not published.'
        : 'A new review replaces your unpublished one, including your edits. Unless there has been a push, what you dropped stays dropped.',
    run: 'Start the review',
    running: 'Reviewing…',
    stopped: 'How far it got',
    cancel: 'Cancel',
    stay: 'Leaving this page cancels it too.',
  },

  result: {
    when: (ago: string) => `reviewed ${ago}`,
    again: 'Review again',
    moved: 'There has been a push since this review.',
    movedFix: 'Review again to see which findings are closed.',
    outcome: 'Outcome',
    score: (score: number) => `Score ${score}/100`,
    lowScore: 'The score is low for a review without findings. Edit it if it no longer holds: the backlog shows it.',
    unjudged: 'The code has not been reviewed.',
    parent: ({ tracker, id, title }: ParentIssue) => `For ${id} in ${TRACKERS[tracker].name}: ${title}`,
    noSpecification: 'The model relied on the hand-off alone, and did not ask for the acceptance criteria.',
    noHunks: {
      closed: 'The code is not shown, since the pull request is no longer open.',
      'no-account': 'The code is not shown, since no account can read this pull request.',
      unread: 'The code is not shown, since it could not be fetched. Reload the page to try again.',
    },
  },

  draft: {
    edit: 'Edit',
    editSummary: 'Edit the summary and score',
    drop: 'Drop',
    keep: 'Keep',
    restore: 'Restore',
    summary: 'Summary',
    score: 'Score',
    severity: 'Severity',
    problem: 'Problem',
    criterion: 'Criterion',
    change: 'Required change',
    subtasks: 'Subtasks',
    earlier: 'from the last review',
    droppedEarlier: 'You dropped this in an earlier review of this commit.',
    resembles: (problem: string): string => `It resembles a finding that you dropped: “${problem}” Keep it or drop it.`,
    droppedAs: 'You dropped this in an earlier review of this commit, as:',
    markdown: 'Markdown, posted as you leave it. Mentions and links take effect unless they are in backticks.',
    standings: { dropped: 'dropped', 'set-aside': 'set aside' },
    doubts: {
      file: 'It is not about a file in the diff. Keep it or drop it.',
      line: 'It does not point to a line in the diff. Keep it or drop it.',
      criterion: 'Its criterion is in nothing that the review read. Keep it or drop it.',
      unanswered: 'The model did not say whether this is closed. Keep it if it is still open, or drop it.',
    },
  },

  method: {
    title: 'How it was reviewed',
    unasked: 'The model was not asked, so it cost nothing.',
    details: 'What was read',
    behaviours: 'What changes:',
    surfaces: 'Surfaces affected:',
    criteria: 'Criteria touched:',
  },
};
