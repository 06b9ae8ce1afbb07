import type { PersonSetting } from '@/lib/core/settings/types';
import type { Actor, PullComment, PullRequest } from '@/lib/core/types/conversation';
import { signsOfAutomation } from './automation';
import { isGenerated } from './generated';
import { isHuman, ownersOf } from './people';
import { isViewer } from './reviews';
import { rolesIn } from './text/roles';
import { type PlacedComment, timelineOf } from './timeline';
import { Turn } from './turn';
import type { AutomationSign, Verdict, Viewer, ViewerContext } from './types';

/** A comment's context is at most this many turns, which bounds the cost of a very long conversation. */
const MAX_CONTEXT_TURNS = 200;

/** What people said on a pull request, as one viewer sees it. */
export interface Discussion {
  pull: PullRequest;
  viewer: Viewer;
  /** The pull request's author, or the people assigned to it if a bot opened it. */
  owners: Actor[];
  viewerOwns: boolean;
  /** Oldest first. */
  turns: Turn[];
  /** The comments that are no turns because they may be automation's, with the signs of that. */
  suspected: Map<PullComment, AutomationSign[]>;
}

export function readDiscussion(
  pull: PullRequest,
  viewer: Viewer,
  people: PersonSetting[],
  habits?: ViewerContext['habits'],
): Discussion {
  // The viewer is a person whatever their name looks like; otherwise their answers would not count.
  const vouchedFor = viewer.map(({ id }) => ({ id, treatAs: 'person' as const }));
  const owners =
    pull.author && isViewer(pull.author, viewer) ? [pull.author] : ownersOf(pull, [...vouchedFor, ...people]);
  const others = [...pull.requestedReviewers, ...authorsOf(pull)].filter((actor) => isHuman(actor, people));
  const speakerIds = new Set([...viewer, ...owners, ...others].map(({ id }) => id));
  const viewerOwns = owners.some((owner) => isViewer(owner, viewer));
  const withRoles = rolesIn({
    viewer,
    // To one owner of a bot's pull request, the other owners are colleagues like any other.
    owners: viewerOwns ? [] : owners,
    others: [...others, ...owners, ...(pull.author ? [pull.author] : [])],
    organisation: pull.repository.name.split('/')[0] ?? '',
  });

  /** An assignee of a bot's pull request speaks as its author, except where they review the bot's work. */
  function speaksAsAuthor(speaker: Actor, { comment, thread, topLevel, vote }: PlacedComment): boolean {
    const reviews = topLevel ? vote !== null : thread?.comments[0] === comment;
    return speaker.id === pull.author?.id || (!reviews && owners.some(({ id }) => id === speaker.id));
  }

  const suspected = signsOfAutomation(pull, { viewer, people, habits });
  const turns: Turn[] = [];
  for (const placed of timelineOf(pull)) {
    const speaker = placed.comment.author;
    if (!speaker || !speakerIds.has(speaker.id) || isGenerated(placed.comment) || suspected.has(placed.comment))
      continue;
    const who = { speaker, byViewer: isViewer(speaker, viewer), byAuthor: speaksAsAuthor(speaker, placed) };
    turns.push(new Turn({ ...placed, ...who }, turns.length, withRoles));
  }
  return { pull, viewer, owners, viewerOwns, turns, suspected };
}

function authorsOf({ comments, reviews, threads }: PullRequest): Actor[] {
  const authors = new Map<string, Actor>();
  for (const written of [comments, reviews, ...threads.map((thread) => thread.comments)])
    for (const { author } of written) if (author) authors.set(author.id, author);
  return [...authors.values()];
}

export function commentersOf(pull: PullRequest): Verdict['commenters'] {
  return authorsOf(pull)
    .filter(({ kind }) => kind === 'person')
    .map(({ id, handle }) => ({ id, handle }));
}

/** The turns that lead up to a turn, oldest first. */
export function turnsBefore({ turns }: Discussion, { index }: Turn): Turn[] {
  return turns.slice(Math.max(0, index - MAX_CONTEXT_TURNS), index);
}

export function haveSameSpeaker(one: Turn, other: Turn): boolean {
  return one.speaker.id === other.speaker.id;
}

export function areInSameThread(one: Turn, other: Turn): boolean {
  return one.thread !== null && one.thread === other.thread;
}

/** Wraps a function of a turn so that it works out each answer once. */
export function memoise<T, Rest extends unknown[]>(
  compute: (turn: Turn, ...rest: Rest) => T,
): (turn: Turn, ...rest: Rest) => T {
  const answers = new WeakMap<Turn, T>();
  return (turn, ...rest) => {
    const answer = answers.get(turn) ?? compute(turn, ...rest);
    answers.set(turn, answer);
    return answer;
  };
}
