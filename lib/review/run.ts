// The review's procedure. It only reads, and what it comes to is stored as a draft.
import { UNUSED } from '../ai/call';
import type { Usage } from '../model/ai';
import type { Action, DiffReview, Judgement, Reviewing, ReviewPreview, Stop, Watching } from '../model/review';
import type { Issue, Tracker } from '../model/tracker';
import { withoutConversation } from '../posting/current';
import { pullKey } from '../report/keys';
import { readModel } from '../store/ai';
import { readOutbox } from '../store/outbox';
import { hasGoneOut, readReview, saveReview } from '../store/reviews';
import { isAmong } from '../text/names';
import { BLOCKERS, HANDOFF } from '../text/review-comments';
import { gatherContext } from './context';
import { judgeDiff } from './judge';
import { type Opened, Stopped, withOpened } from './open';
import { DIFF } from './rules/artifacts';
import { openAfter } from './rules/findings';
import { type Found, findHandoff, findingsHandedOff } from './rules/handoff-in';
import { pathOf } from './rules/left-out';
import { proposeParents, readIssueId } from './rules/parent';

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
  if (!isAmong('pr-published', parent.tags)) throw new Stopped({ state: 'not-published', issue: parent.id });
  return parent;
}

/** From the last review in this browser, or else from its hand-off. */
async function startingPoint(
  last: DiffReview | undefined,
  commit: string,
  found?: Found,
): Promise<Pick<DiffReview, 'earlier' | 'lastNumber'>> {
  if (last) return openAfter(last, last.commit === commit && !hasGoneOut(last, await readOutbox()));
  const earlier = found ? findingsHandedOff(found) : [];
  return { earlier, lastNumber: Math.max(0, ...earlier.map(({ id }) => Number(/^F(\d{1,6})$/.exec(id)?.[1] ?? 0))) };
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
  const about = { key, id, at, commit, pull: withoutConversation(open.pull), files: change.files.map(pathOf) };
  const last = await readReview(key);
  if (!tracking) {
    const start = await startingPoint(last, commit);
    const { diffHash: _, ...judged } = await judgeDiff(opened, { ...watching, ...start });
    return { ...about, ...start, ...judged, parent: null };
  }

  const { tracker, name } = tracking;
  const issue = await readParent(tracker, typedParent, watching);
  const parent = { tracker: name, id: issue.id, title: issue.title };
  onAction({ did: 'handoff' });
  const found = await findHandoff(tracker.comments(issue.id));
  if ('fault' in found) {
    const blockers = [BLOCKERS.noHandoff(found.fault, issue.id)];
    const start = await startingPoint(last, commit);
    return { ...about, ...start, ...UNJUDGED, blockers, leftOut: [], parent: { ...parent, artifacts: [] } };
  }

  const start = await startingPoint(last, commit, found);
  // A draft that is redone has told nobody of its hashes, so what had changed for it has changed for this one.
  const known = last?.parent?.id === issue.id && hasGoneOut(last, await readOutbox()) ? last.parent.artifacts : [];
  const context = await gatherContext({ tracker, parent: issue, change, found, known, onAction });
  const { diffHash, ...judged } = await judgeDiff(opened, { ...watching, ...start, context, handoff: found.summary });
  const now = new Date(at).toISOString();
  const diff = { artifact: DIFF, hash: diffHash, last_modified: now, summary: HANDOFF.diff(commit), wasRead: true };
  return { ...about, ...start, ...judged, parent: { ...parent, artifacts: [diff, ...context.artifacts(now)] } };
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
    onUsage({ inputTokens, outputTokens, dollars, atMost }: Usage): void {
      usage = {
        inputTokens: usage.inputTokens + inputTokens,
        outputTokens: usage.outputTokens + outputTokens,
        dollars: usage.dollars + dollars,
        ...((atMost || usage.atMost) && { atMost: true }),
      };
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
