import browser from 'webextension-polyfill';
import type { Write } from '@/lib/core/messaging/live';
import { openSettings } from '@/lib/core/open-settings';
import { peekOutbox, settleSend } from '@/lib/core/outbox/outbox';
import { permissionFor, readServerUrl } from '@/lib/core/security/server-urls';
import { changeSettings, readSettings } from '@/lib/core/settings/store';
import type { FetchError } from '@/lib/core/types/problem';
import { parsePullAddress } from '@/lib/integrations/forges/urls';
import { readSpending } from '@/lib/integrations/llm/spending';
import type { Spending } from '@/lib/integrations/llm/types';
import { parseStatusName, parseTrackerForm } from '@/lib/integrations/trackers/settings-form';
import {
  readTrackersWithKey,
  removeTracker,
  saveAgentUrl,
  saveStatusName,
  saveTracker,
} from '@/lib/integrations/trackers/store';
import type {
  Agent,
  StatusNames,
  TrackerFault,
  TrackerField,
  TrackerFormValues,
  TrackerName,
} from '@/lib/integrations/trackers/types';
import { stepsOf } from './rules/steps';
import {
  editReview,
  hasPublishingStarted,
  publicationStatusOf,
  readReviews,
  type StepRecord,
  stepRecordsOf,
} from './store';
import type {
  DiffReview,
  Hunks,
  PublicationStatus,
  PublishChoices,
  PublishError,
  ReviewError,
  ReviewObserver,
  ReviewPreview,
  ReviewResult,
  Step,
} from './types';

/** Reads what the Review tab shows. `input` is the link to the selected pull request, and may be empty or invalid. */
export async function readReviewView(input: string): Promise<ReviewView> {
  const link = input.trim();
  const [reviews, outboxRecords, spending] = await Promise.all([readReviews(), peekOutbox(), readSpending()]);
  const { trackers } = await readSettings();
  const withKey = await readTrackersWithKey(Object.keys(trackers) as TrackerName[]);
  const selectedKey = URL.canParse(link) && parsePullAddress(link)?.key;
  const review = reviews.find(({ pull }) => selectedKey && parsePullAddress(pull.url)?.key === selectedKey);
  const last = review && {
    review,
    steps: await stepsOf(review, trackers),
    sends: stepRecordsOf(review, outboxRecords),
    hasGoneOut: hasPublishingStarted(review, outboxRecords),
  };
  const summaries = reviews.map((each) => ({ review: each, publication: publicationStatusOf(each, outboxRecords) }));
  return { link, last, reviews: summaries, spending, withKey };
}

/**
 * A review runs in the dashboard page, where no worker time limit applies. Its code is loaded on first use. `write`
 * waits for a change to the store and then updates the pages, and `refresh` reads the view again.
 */
export function reviewActions(write: Write, refresh: () => void): ReviewActions {
  const loadRunner = () => import('./run');
  return {
    preview: async (link, signal) => (await loadRunner()).previewReview(link, { signal, onAction() {} }),
    run: async (link, parent, observer) => write((await loadRunner()).runReview(link, parent, observer)),
    readHunks: async (review) => (await import('./diff')).readHunks(review),
    edit: (review, edit) => write(editReview(review, edit)),
    publishReview: async (review, choices) =>
      write((await import('./publish')).publishReview(review, { ...choices, onStep: refresh })),
    settle: ({ id }, arrived) => write(settleSend(id, arrived)),
    copy: (text) => navigator.clipboard.writeText(text),

    // The browser prompts for a permission only during a click, so it is requested before any other `await`.
    async saveTracker(name, input) {
      const parsed = parseTrackerForm(name, input);
      if ('mistyped' in parsed) return parsed.mistyped;
      if (!(await browser.permissions.request(permissionFor(parsed.url)))) return 'denied';
      return write(saveTracker(name, parsed)).then(() => undefined);
    },
    saveStatusName: (name, field, input) => write(saveStatusName(name, field, parseStatusName(input))),
    removeTracker: (name) => write(removeTracker(name)),
    testTracker: async (name) => (await import('@/lib/integrations/trackers/trackers')).testTracker(name),
    async saveAgent(agent, input) {
      const url = readServerUrl(input)?.href;
      if (!url) return 'url';
      if (!(await browser.permissions.request(permissionFor(url)))) return 'denied';
      return write(saveAgentUrl(agent, url)).then(() => undefined);
    },
    removeAgent: (agent) => write(saveAgentUrl(agent, null)),
    setOn: (reviewOn) => write(changeSettings(() => ({ reviewOn }))),
    showButton: (reviewButton) => write(changeSettings(() => ({ reviewButton }))),
    openSettings,
  };
}

export interface ReviewView {
  /** The link to the selected pull request, taken from the dashboard's URL. */
  link: string;
  /** That pull request's stored review. */
  last: LastReview | undefined;
  /** The stored reviews, newest first. */
  reviews: { review: DiffReview; publication: PublicationStatus }[];
  spending: Spending;
  /** The trackers for which a key is saved. */
  withKey: TrackerName[];
}

export interface ReviewActions {
  preview(link: string, signal: AbortSignal): Promise<ReviewPreview | ReviewError>;
  /** `parent` is the parent issue's id or link, as the user typed it. */
  run(link: string, parent: string, observer: ReviewObserver): Promise<ReviewResult>;
  /** Returns `moved` if somebody has pushed since the review. */
  readHunks(review: DiffReview): Promise<{ state: 'read'; hunks: Hunks } | { state: 'moved' } | FetchError>;
  edit(review: DiffReview, edit: (review: DiffReview) => DiffReview): Promise<void>;
  publishReview(review: DiffReview, choices: PublishChoices): Promise<PublishError | undefined>;
  /** Records the user's answer to whether a step with an unknown outcome took effect. */
  settle(send: StepRecord, arrived: boolean): Promise<void>;
  copy(text: string): Promise<void>;
  saveTracker(name: TrackerName, input: TrackerFormValues): Promise<SaveError>;
  saveStatusName(name: TrackerName, field: keyof StatusNames, input: string): Promise<void>;
  removeTracker(name: TrackerName): Promise<void>;
  testTracker(name: TrackerName): Promise<TrackerFault | undefined>;
  saveAgent(agent: Agent, url: string): Promise<SaveError>;
  removeAgent(agent: Agent): Promise<void>;
  setOn(isOn: boolean): Promise<void>;
  /** Shows or hides the "Review this" button on the forges' pull request pages. */
  showButton(shown: boolean): Promise<void>;
  openSettings(): void;
}

/** A stored review, and how far its steps have got. */
export interface LastReview {
  review: DiffReview;
  steps: Step[];
  /** The outbox records of the steps that have been attempted. */
  sends: StepRecord[];
  /** Publishing has started, so the review can no longer be edited. */
  hasGoneOut: boolean;
}

/** The invalid field, or `denied` if the browser refused the permission. Undefined once the settings are saved. */
export type SaveError = TrackerField | 'denied' | undefined;
