// Whether a reviewer has passed the review on, by what they did or by what they wrote.

import type { PersonSetting } from '@/lib/core/settings/types';
import type { Actor, PullRequest } from '@/lib/core/types/conversation';
import { readDiscussion } from '@/lib/features/radar/engine/discussion';
import { isRequested, standingReview } from '@/lib/features/radar/engine/reviews';
import type { Turn } from '@/lib/features/radar/engine/turn';
import { commentsOf, isRemovedFromReview } from './review-requests';

/**
 * If a reviewer promises to review but adds a colleague more than this much later, they have handed the review over.
 */
const PROMISE_SCOPE_MS = 60 * 60_000;

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'));

// The patterns below are matched against single sentences in lower case.
const PULL_NOUN = '(?:one|review|pr|mr|pull request|merge request|changes?)';
const THIS_PULL = `(?:(?:this|the) ${PULL_NOUN}|this|it)`;
const REVIEW_VERB = '(?:review|look(?: at| over)?|check|take|handle|cover|pick up)';

/** For example, "can you review this instead?" or "handing this over to @ana". */
const HANDS_OVER = anyOf(
  String.raw`\b${REVIEW_VERB}(?: ${THIS_PULL})?,?(?: please)? (?:instead(?! of (?!me\b))|in my place|on my behalf|for me\b)`,
  String.raw`\btak(?:e|es|ing) (?:${THIS_PULL} )?over\b`,
  String.raw`\b(?:can|could|will|would) you (?:please )?take ${THIS_PULL}(?: please)?[?.!]*$`,
  String.raw`\b(?:hand(?:ing|ed)?|pass(?:ing|ed)?|leav(?:e|ing)|reassign(?:ing|ed)?|defer(?:ring)?) (?:${THIS_PULL} )?(?:over |off |on )?to @`,
  String.raw`\bnot the (?:right|best) (?:person|reviewer)\b`,
);
/** For example, "could you please review". */
const ASKS_FOR_REVIEW = anyOf(String.raw`(?:\b(?:you|please)|@\S+)(?: \S+){0,2} ${REVIEW_VERB}\b`);
/** For example, "I'm on holiday" or "no time this week". */
const UNAVAILABLE = anyOf(
  String.raw`\bon (?:holiday|vacation|pto|(?:\w+ )?leave)\b|\booo\b|\bout of (?:the )?office\b`,
  String.raw`\bi(?:'m| am|'ll be| will be) (?:away|off|out|sick|ill|swamped|travell?ing|unavailable)\b`,
  String.raw`\b(?:can'?t|cannot|can not|(?:won'?t|will not) be able to|unable to) (?:review|look|get to)\b`,
  String.raw`\b(?:no|not have|don'?t have|won'?t have) (?:the )?(?:time|bandwidth|capacity)\b|\bnot my area\b`,
);
/** For example, "I'll take a look" or "I'm still reviewing". */
const PROMISES_REVIEW = anyOf(
  String.raw`(?:\bi(?:'ll| will| can|'m going to| am going to)|(?:^|\bbut )will) (?:still |also |then )?(?:review|look|check|finish|continue|go (?:through|over)|(?:take|have) (?:a|another) look|(?:do|take|handle|cover) (?:the|my|it|this))\b`,
  String.raw`\bi(?:'m| am) (?:still )?(?:reviewing|looking)\b`,
);
/** The writer asks for help but stays a reviewer: for example, "a second opinion" or "@ana check the SQL". */
const SHARES_REVIEW = anyOf(
  String.raw`\b(?:second|another|extra) (?:opinion|pair of eyes|set of eyes|reviewer)\b`,
  String.raw`\byou (?:please )?also\b|\b${REVIEW_VERB}(?: ${THIS_PULL})?,? (?:too|as well)\b`,
  String.raw`\b(?:add(?:ing|ed)|looping in|pulling in) (?:\S+ ){1,2}(?:for|to ${REVIEW_VERB}) the (?!${PULL_NOUN}\b)`,
  String.raw`(?:\b(?:you|please)|@\S+) (?:(?:take|have) a )?${REVIEW_VERB} the (?!${PULL_NOUN}\b)`,
);

type Stance = 'hands-over' | 'keeps';

/** Whether the review has gone from this reviewer to somebody else, since they were last asked. */
export function hasHandedOver(pull: PullRequest, reviewer: Actor, owners: Actor[], people: PersonSetting[]): boolean {
  if (isRemovedFromReview(pull, reviewer)) return true;
  const history = pull.reviewRequests ?? [];
  const lastRequestIndex = history.findLastIndex(({ reviewerId }) => reviewerId === reviewer.id);
  const askedAt = history[lastRequestIndex]?.at ?? pull.createdAt;
  const reviewerComments = commentsOf(pull).filter(
    ({ author, sentAt }) => author?.id === reviewer.id && sentAt >= askedAt,
  );
  const vote = standingReview(pull, [reviewer]);

  // These are the requests after this reviewer's last one, to people who are still part of the review.
  const laterRequests = history
    .slice(lastRequestIndex + 1)
    .filter(
      ({ reviewerId, withdrawn }) =>
        !withdrawn &&
        (pull.requestedReviewers.some(({ id }) => id === reviewerId) ||
          pull.reviews.some(({ author }) => author?.id === reviewerId)),
    );
  // These are the ones among them that ask somebody for the first time.
  const newcomerRequests = laterRequests.filter(
    (each) => history.find(({ reviewerId }) => reviewerId === each.reviewerId) === each,
  );
  const earlierRequesterIds = history.slice(0, lastRequestIndex + 1).map(({ requesterId }) => requesterId);
  // Finds a request by which the reviewer passed the review to a newcomer, or back to somebody who had asked for a
  // review. It does not count if the reviewer has approved or requested changes since.
  const handOverRequest = laterRequests.findLast(
    (each) =>
      each.requesterId === reviewer.id &&
      each.at >= (vote?.sentAt ?? each.at) &&
      (newcomerRequests.includes(each) || earlierRequesterIds.includes(each.reviewerId)),
  );

  // Those who cannot take the review over are given the viewer's role, so that any other role is a possible successor.
  const notSuccessors = [reviewer, ...owners, ...(pull.author ? [pull.author] : [])];
  const turns = reviewerComments.length ? readDiscussion(pull, notSuccessors, people).turns : [];
  const reviewerTurns = turns.filter(({ comment }) => reviewerComments.includes(comment));
  const stances = reviewerTurns.map((turn) => stanceIn(turn, newcomerRequests.length > 0));
  const lastStanceIndex = stances.findLastIndex(Boolean);
  const saidAt = reviewerTurns[lastStanceIndex]?.comment.sentAt;
  if (saidAt !== undefined) {
    if (stances[lastStanceIndex] === 'keeps')
      return handOverRequest !== undefined && handOverRequest.at > saidAt + PROMISE_SCOPE_MS;
    // A reviewer who votes or starts a thread after handing over has taken the review back.
    const reviewsAgain = ({ comment, thread, topLevel }: Turn): boolean =>
      comment.sentAt > saidAt && (comment === vote || (!topLevel && thread?.comments[0] === comment));
    if (!reviewerTurns.some(reviewsAgain)) return true;
  }
  if (handOverRequest) return true;
  // The reviewer's comment ended their review request, and the next request went to somebody else.
  return (
    !isRequested(pull, [reviewer]) &&
    !vote &&
    newcomerRequests.some(({ at }) => reviewerComments.some(({ sentAt }) => at > sentAt))
  );
}

/** Gives a sentence the one spelling that the patterns know. */
function normalise(sentence: string): string {
  return sentence
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/\bim\b/g, "i'm")
    .replace(/(?<![\p{L}-])u(?![\p{L}-])/gu, 'you');
}

/** Whether one comment hands the review over or keeps it. Returns undefined if it says nothing about who reviews. */
function stanceIn({ segments, namings, topLevel }: Turn, hasNewcomer: boolean): Stance | undefined {
  const sentences = segments.flatMap(({ text, written }) => (written ? normalise(text) : []));
  const says = (cue: RegExp): boolean => sentences.some((sentence) => cue.test(sentence));
  if (says(PROMISES_REVIEW)) return 'keeps';
  const namesSuccessor = namings.some(({ role, by }) => by === 'mention' && role !== 'viewer');
  if (namesSuccessor && says(UNAVAILABLE) && (says(ASKS_FOR_REVIEW) || says(HANDS_OVER))) return 'hands-over';
  // In a thread, "can you take this one?" may be about that thread alone.
  const isAboutReview = topLevel || hasNewcomer || says(/\breview/);
  if (namesSuccessor && isAboutReview && says(HANDS_OVER)) return 'hands-over';
  return says(SHARES_REVIEW) && (namesSuccessor || (topLevel && !says(/\byou\b|\bplease\b/))) ? 'keeps' : undefined;
}
