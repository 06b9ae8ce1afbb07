// The review's procedure. It only reads, and what it comes to is stored as a draft.
import { addUsage, UNUSED } from '../ai/cost';
import { pullKey } from '../common/keys';
import type { Usage } from '../model/ai';
import type { Action, DiffReview, Judgement, Reviewing, ReviewPreview, Stop, Watching } from '../model/review';
import type { Issue, Tracker } from '../model/tracker';
import { withoutConversation } from '../posting/current';
import { readModel } from '../store/ai';
import { readOutbox } from '../store/outbox';
import { hasGoneOut, readReview, saveReview } from '../store/reviews';
import { BLOCKERS, HANDOFF } from '../text/review-comments';
import { gatherContext } from './context';
import { judgeDiff } from './judge';
import { type Opened, withOpened } from './open';
import { DIFF } from './rules/artifacts';
import { NO_START, openAfter, withHandedOff } from './rules/earlier';
import { findHandoff } from './rules/handoff-in';
import { pathOf } from './rules/left-out';
import { isReadyForReview, proposeParents, readIssueId } from './rules/parent';
import { Stopped } from './stopped';

const UNJUDGED: Judgement = {
  summary: '',
  score: null,
  evidence: { behaviours: [], surfaces: [], criteria: [] },
  findings: [],
  closed: [],
  blockers: [],
  impact: [],
  sections: [],
};

/** Asks no model, and reads nothing from the tracker. */
export function previewReview(url: string, watching: Watching): Promise<ReviewPreview | Stop> {
  return withOpened(url, watching, async ({ open: { pull }, change, wanted, leftOut, tracking }) => ({
    state: 'ready' as const,
    pull: withoutConversation(pull),
    commit: change.head,
    files: wanted.map(pathOf),
    leftOut,
    tracker: tracking?.name ?? null,
    parents: tracking ? proposeParents({ ...change, title: pull.title }) : [],
  }));
}

async function readParent(tracker: Tracker, typed: string, { onAction }: Watching): Promise<Issue> {
  const id = readIssueId(typed);
  if (!id) throw new Stopped({ state: 'no-parent' });
  onAction({ did: 'parent', issue: id });
  const parent = await tracker.readIssue(id);
  if (!isReadyForReview(parent)) throw new Stopped({ state: 'not-published', issue: parent.id });
  return parent;
}

async function draft(
  opened: Opened,
  typedParent: string,
  watching: Watching & { onUsage(usage: Usage): void },
): Promise<Omit<DiffReview, 'actions' | 'usage' | 'model'>> {
  const { open, change, tracking } = opened;
  const { onAction } = watching;
  const [key, at, commit] = [pullKey(open.pull), Date.now(), change.head];
  const id = crypto.randomUUID().slice(0, 13);
  const about = { key, id, at, commit, pull: withoutConversation(open.pull), files: change.files.map(pathOf).sort() };
  const last = await readReview(key);
  const isPublished = Boolean(last && hasGoneOut(last, await readOutbox()));
  const start = last ? openAfter(last, { isPublished, isRedone: last.commit === commit }) : NO_START;
  if (!tracking) {
    const { diffHash: _, ...judged } = await judgeDiff(opened, { ...watching, ...start });
    return { ...about, ...start, ...judged, parent: null };
  }

  const { tracker, name } = tracking;
  const issue = await readParent(tracker, typedParent, watching);
  const parent = { tracker: name, id: issue.id, title: issue.title, status: issue.status };
  onAction({ did: 'handoff' });
  const found = await findHandoff(tracker.comments(issue.id));
  if ('fault' in found) {
    const blockers = [BLOCKERS.noHandoff(found.fault, issue.id)];
    return { ...about, ...start, ...UNJUDGED, blockers, leftOut: [], parent: { ...parent, artifacts: [] } };
  }

  const { isOtherPullOpen, ...handed } = withHandedOff(start, found, open.pull.url);
  // A draft that is redone has told nobody of its hashes, so what had changed for it has changed for this one.
  const known = last?.parent?.id === issue.id && isPublished ? last.parent.artifacts : [];
  const context = await gatherContext({ tracker, parent: issue, change, found, known, onAction });
  const { diffHash, ...judged } = await judgeDiff(opened, { ...watching, ...handed, context, handoff: found.summary });
  if (isOtherPullOpen) judged.blockers.push(BLOCKERS.otherPull(issue.id));
  const now = new Date(at).toISOString();
  const diff = { artifact: DIFF, hash: diffHash, last_modified: now, summary: HANDOFF.diff(commit), wasRead: true };
  return { ...about, ...handed, ...judged, parent: { ...parent, artifacts: [diff, ...context.artifacts(now)] } };
}

/** It starts afresh, since anything may have changed while the preview was open. */
export async function runReview(url: string, typedParent: string, { onAction, signal }: Watching): Promise<Reviewing> {
  const actions: Action[] = [];
  let usage = UNUSED;
  const watching = {
    signal,
    onAction(action: Action): void {
      signal.throwIfAborted();
      actions.push(action);
      onAction(action);
    },
    onUsage(more: Usage): void {
      usage = addUsage(usage, more);
    },
  };
  const { settings } = await readModel();
  if (!settings) return { state: 'model', failure: { cause: 'no-model' }, usage };
  const ending = await withOpened(url, watching, async (opened) => {
    const review = await draft(opened, typedParent, watching);
    signal.throwIfAborted();
    await saveReview({ ...review, actions, usage, model: settings.model });
    return { state: 'reviewed' as const };
  });
  return { ...ending, usage };
}
