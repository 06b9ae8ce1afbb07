// Carries out the steps of a review that the user has approved. Pressed again, it does only what is left.
import { call } from '../channels/call';
import { type Outbox, withOutbox } from '../channels/outbox';
import { CONFIRMED, refused, unanswered } from '../channels/service';
import type { Outcome } from '../model/channels';
import type { AboutReview, Send } from '../model/outbox';
import type { Agent, DiffReview, Halt, News, ParentIssue, Step } from '../model/review';
import type { Tracker } from '../model/tracker';
import { hasMoved, type OpenPull, readOpen } from '../posting/current';
import { write } from '../posting/write';
import { marked, REVIEW_MARKER } from '../report/marked';
import { finishReview, readReview, sendsOf } from '../store/reviews';
import { readAgentUrl } from '../store/trackers';
import { isAmong } from '../text/names';
import { TrackerFailure } from '../trackers/failure';
import { openTracker } from '../trackers/trackers';
import { ensureStatus, ensureTags } from '../trackers/updates';
import { reviewReference } from './rules/comments';
import { AGENTS } from './rules/outcome';
import { isReadyForReview } from './rules/parent';
import { stepsOf } from './rules/steps';

/** Among so many of the newest, a comment that went unanswered is looked for. */
const RECENT_COMMENTS = 50;

async function postOnPull(review: DiffReview, body: string, open: OpenPull): Promise<Outcome> {
  const { pull } = open;
  const isThere = marked(pull, REVIEW_MARKER).some((comment) => comment.body.includes(reviewReference(review)));
  return isThere ? CONFIRMED : write(pull, open, undefined, (writer) => writer.post(pull, body));
}

async function isOnIssue(tracker: Tracker, issue: string, { id }: DiffReview, isHandoff: boolean): Promise<boolean> {
  let seen = 0;
  for await (const page of tracker.comments(issue)) {
    if (page.some((body) => body.includes(id) && body.includes('"execution_trace":') === isHandoff)) return true;
    seen += page.length;
    if (seen >= RECENT_COMMENTS) break;
  }
  return false;
}

async function invoke(url: string, agent: Agent, input: object, key: string): Promise<Outcome> {
  const headers = { 'content-type': 'application/json', 'idempotency-key': key };
  const answer = await call(url, { method: 'POST', headers, body: JSON.stringify({ skill: agent, input }) });
  if ('state' in answer) return answer;
  return answer.ok ? CONFIRMED : refused('rejected', `HTTP ${answer.status}`);
}

/** What the steps that are left need. */
interface Means {
  review: DiffReview;
  outbox: Outbox;
  open: OpenPull | undefined;
  tracker: Tracker | undefined;
}

async function writeToIssue(step: Step, { review, tracker }: Means, wasTried: boolean): Promise<void> {
  const id = review.parent?.id;
  if (!tracker || !id) throw new TrackerFailure('not-set-up');
  if (step.name === 'tags') await ensureTags(tracker, id, step);
  if (step.name === 'status') await ensureStatus(tracker, id, step.status);
  if ('body' in step && !(wasTried && (await isOnIssue(tracker, id, review, step.name === 'handoff'))))
    await tracker.comment(id, step.body);
}

/** Throws a tracker's failure, once that is on record. */
async function carry(step: Step, means: Means): Promise<Halt | undefined> {
  const { review, outbox, open } = means;
  const send: Send<AboutReview> = {
    id: `review|${review.id}|${step.name}`,
    channel: 'review',
    startedAt: Date.now(),
    reports: [],
    about: { kind: 'review', pull: review.key, review: review.id, step: step.name },
  };
  const earlier = outbox.records.find(({ id }) => id === send.id);
  let failure: TrackerFailure | undefined;
  let sender: () => Promise<Outcome>;
  if ('payload' in step) {
    const url = await readAgentUrl(step.name);
    // The user is given a prompt to copy instead.
    if (!url) return undefined;
    sender = () => invoke(url, step.name, step.payload, `${review.id}-${step.name}`);
  } else {
    // These look before they write, so only an agent's unanswered call has to wait for the user.
    await outbox.settle(earlier, false);
    sender = async () => {
      if (step.name === 'pull-comment' && open) return postOnPull(review, step.body, open);
      try {
        await writeToIssue(step, means, Boolean(earlier));
        return CONFIRMED;
      } catch (error) {
        failure = error instanceof TrackerFailure ? error : new TrackerFailure('no-answer');
        return failure.fault.cause === 'no-answer' ? unanswered() : refused('rejected');
      }
    };
  }
  const record = await outbox.sendOnce(send, sender);
  if (failure) throw failure;
  if (record.state === 'confirmed' || record.state === 'sending') return undefined;
  const { state, cause, code, retryAt } = record;
  return { state: 'unsent', step: step.name, failure: { state, cause, code, retryAt } };
}

/** Somebody may have withdrawn or closed the issue while the draft lay waiting. */
async function checkParent(tracker: Tracker, parent: ParentIssue, despite: News[]): Promise<Halt | undefined> {
  const issue = await tracker.readIssue(parent.id);
  if (!isReadyForReview(issue)) return { state: 'not-published', issue: parent.id };
  const isNews = issue.status !== parent.status && !despite.includes('new-status');
  return isNews ? { state: 'new-status', issue: parent.id, status: issue.status } : undefined;
}

/** `seen` is the review as the user had it before them. Undefined once every step is done. */
export function carryOut(
  seen: DiffReview,
  { despite = [], onStep }: { despite?: News[]; onStep?(): void } = {},
): Promise<Halt | undefined> {
  return withOutbox(async (outbox): Promise<Halt | undefined> => {
    const review = await readReview(seen.key);
    if (review?.id === seen.id && review.finishedAt) return undefined;
    const steps = await stepsOf(seen);
    if (!review || !steps.length || JSON.stringify(review) !== JSON.stringify(seen)) return { state: 'changed' };
    const done = sendsOf(review, outbox.records).filter(({ state }) => state === 'confirmed');
    const left = steps.filter(({ name }) => !done.some(({ about }) => about.step === name));

    const current = await readOpen(review.pull.url);
    const open = current.state === 'open' ? current : undefined;
    // A merge after the comment went is no reason to leave the issue half updated.
    if (current.state !== 'open' && !(current.state === 'closed' && done.length)) return current;
    if (open && hasMoved(open.pull, review) && !despite.includes('moved')) return { state: 'moved' };

    const { parent } = review;
    let tracker: Tracker | undefined;
    try {
      if (parent && left.some((step) => !('payload' in step))) tracker = await openTracker(parent.tracker);
      let halt = parent && tracker && !done.length ? await checkParent(tracker, parent, despite) : undefined;
      for (const step of left) {
        // Neither agent waits for the other.
        if (halt && !(halt.state === 'unsent' && isAmong(halt.step, AGENTS))) break;
        halt = (await carry(step, { review, outbox, open, tracker }).finally(onStep)) ?? halt;
      }
      if (halt) return halt;
      await finishReview(review, Date.now());
      return undefined;
    } catch (error) {
      if (!(error instanceof TrackerFailure && parent)) throw error;
      return { state: 'tracker', tracker: parent.tracker, fault: error.fault };
    } finally {
      await tracker?.close();
    }
  });
}
