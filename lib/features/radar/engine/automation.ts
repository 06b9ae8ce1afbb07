// Finds automation that the forge calls a person. There are two signs of it: an account's name, and a template that it
// posts again and again. People can show either, so one sign only casts doubt on a comment, and it takes both to hide it.
import type { Actor, PullComment, PullRequest } from '@/lib/core/types/conversation';
import { type Fingerprint, fingerprintOf, hasHiddenMarker } from './fingerprint';
import { isApp, isNamedLikeAutomation } from './people';
import { isViewer } from './reviews';
import { areSentTogether } from './timeline';
import type { AutomationSign, Habit, Viewer, ViewerContext, Writing } from './types';

/** A text is a template once it has been posted this often on one pull request. */
const MIN_TEMPLATE_POSTS = 3;
/** People repeat short phrases, so a text with fewer letters is never a template, even with a link or a commit hash. */
const MIN_NOTICE_LETTERS = 24;
/** An account is found to write varied prose from this many texts that it posted only once. */
const MIN_VARIED_TEXTS = 2;
/** A verdict keeps the fingerprints of at most this many of one account's latest comments. */
const MAX_COMMENTS_PER_ACCOUNT = 20;

/**
 * The evidence needed, which is less where the name already suggests automation. A text needs `minPlainLetters` if it
 * has no link, hash or marker, and `minPosts` if it is spread over pull requests. `maxOneOffShare` is the share of an
 * account's comments that may be unlike any other.
 */
const NAMED = { minPlainLetters: 40, minPosts: 3, maxOneOffShare: 0.2 };
const UNNAMED = { minPlainLetters: 120, minPosts: 5, maxOneOffShare: 0.1 };

interface Post {
  comment: PullComment;
  onLine: boolean;
  isReply: boolean;
}

/** The comments with a body of each account that the forge calls a person, apart from the viewer. */
function postsByAccount({ comments, reviews, threads }: PullRequest, viewer: Viewer): [Actor, Post[]][] {
  const posts: Post[] = [
    ...[...comments, ...reviews].map((comment) => ({ comment, onLine: false, isReply: false })),
    ...threads.flatMap(({ path, comments: inThread }) =>
      inThread.map((comment, at) => ({ comment, onLine: path !== null, isReply: at > 0 })),
    ),
  ];
  const accounts = new Map<string, [Actor, Post[]]>();
  for (const post of posts.sort((a, b) => a.comment.sentAt - b.comment.sentAt)) {
    const { author, body } = post.comment;
    if (!author || isApp(author) || isViewer(author, viewer) || !body.trim()) continue;
    const account = accounts.get(author.id) ?? [author, []];
    account[1].push(post);
    accounts.set(author.id, account);
  }
  return [...accounts.values()];
}

/** Whether an account does here what people do: it opens, reviews or is assigned the pull request, or it replies. */
function takesPart(
  { author, assignees = [], requestedReviewers, reviews }: PullRequest,
  id: string,
  posts: Post[],
): boolean {
  const voters = reviews.flatMap((review) => (review.outcome === 'commented' ? [] : review.author));
  return (
    posts.some(({ isReply }) => isReply) ||
    [author, ...assignees, ...requestedReviewers, ...voters].some((actor) => actor?.id === id)
  );
}

function couldBeTemplate({ letters, hasReference }: Fingerprint, named: boolean): boolean {
  return letters >= (hasReference ? MIN_NOTICE_LETTERS : (named ? NAMED : UNNAMED).minPlainLetters);
}

function writingOf(pull: PullRequest, { id, handle }: Actor, posts: Post[]): Writing {
  const named = isNamedLikeAutomation(handle);
  const writing: Writing = { id, named, takesPart: takesPart(pull, id, posts), notices: [], remarks: [] };
  const lastPosted = new Map<string, PullComment>();
  for (const { comment, onLine } of posts.slice(-MAX_COMMENTS_PER_ACCOUNT)) {
    const fingerprint = fingerprintOf(comment.body);
    const earlier = lastPosted.get(fingerprint.hash);
    // A reviewer who pastes one text on five lines, or to five people at once, has said it once.
    if (earlier && (onLine || areSentTogether(earlier, comment))) continue;
    lastPosted.set(fingerprint.hash, comment);
    writing[couldBeTemplate(fingerprint, named) ? 'notices' : 'remarks'].push(fingerprint.hash);
  }
  return writing;
}

function countEach(hashes: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const hash of hashes) counts.set(hash, (counts.get(hash) ?? 0) + 1);
  return counts;
}

function postedAtLeast(times: number, hashes: string[]): string[] {
  return [...countEach(hashes)].flatMap(([hash, count]) => (count >= times ? hash : []));
}

/**
 * What one account's writing on some pull requests shows. Evidence comes and goes as pull requests open and close, so an
 * earlier finding is carried forward: `templates` can only turn into `varied`, and `varied` stays.
 */
function habitOf(writings: Writing[]): Habit | undefined {
  const earlier = writings.flatMap(({ habit }) => habit ?? []);
  if (earlier.some(({ kind }) => kind === 'varied')) return { kind: 'varied' };
  const named = writings.every((writing) => writing.named);
  const { minPosts, maxOneOffShare } = named ? NAMED : UNNAMED;
  const templates = new Set([
    ...earlier.flatMap((habit) => (habit.kind === 'templates' ? habit.hashes : [])),
    ...writings.flatMap(({ notices }) => postedAtLeast(MIN_TEMPLATE_POSTS, notices)),
    ...postedAtLeast(
      minPosts,
      writings.flatMap(({ notices }) => notices),
    ),
  ]);
  if (!templates.size) return undefined;

  const texts = writings.flatMap(({ notices, remarks }) => [...notices, ...remarks]);
  const oneOffs = [...countEach(texts)].filter(([hash, count]) => count === 1 && !templates.has(hash)).length;
  const share = oneOffs / texts.length;
  // The gap between the two limits keeps an account that is near one of them where it is.
  const writesProse = oneOffs >= MIN_VARIED_TEXTS && share > 2 * maxOneOffShare;
  if (writesProse || (!named && writings.some((writing) => writing.takesPart))) return { kind: 'varied' };
  return earlier.length || share <= maxOneOffShare ? { kind: 'templates', hashes: [...templates].sort() } : undefined;
}

/** The habit of each account that has one, by its id. `writings` are those of every stored verdict on one host. */
export function habitsIn(writings: Writing[]): Map<string, Habit> {
  const byAccount = new Map<string, Writing[]>();
  for (const writing of writings) {
    const known = byAccount.get(writing.id);
    if (known) known.push(writing);
    else byAccount.set(writing.id, [writing]);
  }
  const habits = new Map<string, Habit>();
  for (const [id, own] of byAccount) {
    const habit = habitOf(own);
    if (habit) habits.set(id, habit);
  }
  return habits;
}

/**
 * The part of a habit that bears on one pull request, so that a template found elsewhere outdates no verdict. Where an
 * account takes part, its templates may be saved replies.
 */
function narrowTo({ notices, takesPart }: Writing, habit: Habit | undefined): Habit | undefined {
  if (habit?.kind !== 'templates') return habit;
  const hashes = habit.hashes.filter((hash) => notices.includes(hash));
  return hashes.length && !takesPart ? { kind: 'templates', hashes } : undefined;
}

/** Whether a verdict with these writings was reached with the habits that are known now. */
export function agreesWithHabits(writings: Writing[], habits: Map<string, Habit>): boolean {
  return writings.every(
    (writing) => JSON.stringify(writing.habit) === JSON.stringify(narrowTo(writing, habits.get(writing.id))),
  );
}

function withHabit(writing: Writing, known: Habit | undefined): Writing {
  const habit = narrowTo(writing, known ?? habitOf([writing]));
  return habit ? { ...writing, habit } : writing;
}

/** What each account wrote on a pull request, for its verdict to keep. */
export function writingsOn(pull: PullRequest, { viewer, habits }: ViewerContext): Writing[] {
  return postsByAccount(pull, viewer).map(([account, posts]) =>
    withHabit(writingOf(pull, account, posts), habits?.get(account.id)),
  );
}

/**
 * The comments that show a sign of automation, with their signs. A comment that is not one of its account's templates
 * is never taken for one, and an account that the user has ruled on shows no sign.
 */
export function signsOfAutomation(
  pull: PullRequest,
  { viewer, people, habits }: Omit<ViewerContext, 'teams'>,
): Map<PullComment, AutomationSign[]> {
  const signs = new Map<PullComment, AutomationSign[]>();
  for (const [account, posts] of postsByAccount(pull, viewer)) {
    if (people.some(({ id }) => id === account.id)) continue;
    const named = isNamedLikeAutomation(account.handle);
    const known = habits?.get(account.id);
    const mayRepeat = known ?? (posts.length >= MIN_TEMPLATE_POSTS && !takesPart(pull, account.id, posts));
    const habit = mayRepeat ? withHabit(writingOf(pull, account, posts), known).habit : undefined;
    for (const { comment } of posts) {
      const isTemplate = habit?.kind === 'templates' && habit.hashes.includes(fingerprintOf(comment.body).hash);
      if (named) signs.set(comment, isTemplate || hasHiddenMarker(comment.body) ? ['name', 'template'] : ['name']);
      else if (isTemplate) signs.set(comment, ['template']);
    }
  }
  return signs;
}
