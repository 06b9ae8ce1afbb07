// Whom a comment of the viewer's could be for. No wording is read here.
import type { Actor } from '@/lib/core/types/conversation';
import { distinctById } from '@/lib/core/utils/distinct';
import { areInSameThread, type Discussion, turnsBefore } from './discussion';
import { isHuman } from './people';
import { sourcesOf } from './references';
import { isViewer } from './reviews';
import type { Turn } from './turn';
import type { ViewerContext } from './types';

/** Each addressee means reading the conversation from another side, so their number must be bounded. */
const MAX_ADDRESSEES = 6;

/** Stands in for the reviewers of a pull request that has none. It is a team, so that anybody can answer for it. */
export const ANYBODY: Actor = { id: '@', handle: '@', mention: '@', name: null, kind: 'team' };

/**
 * The people and teams whom a comment could ask, in ranks: those whom it names, those whom it follows or who answer for
 * the pull request, and the room. The first rank in which somebody is asked holds those whom the viewer waits for.
 */
export function addresseesOf(discussion: Discussion, turn: Turn, { people }: ViewerContext): Actor[][] {
  const { pull, viewer, owners, viewerOwns } = discussion;
  const others = turnsBefore(discussion, turn).filter(({ byViewer, hasBody }) => !byViewer && hasBody);
  const lastVoice = others.findLast((each) => (turn.topLevel ? each.topLevel : areInSameThread(each, turn)));
  const followed = [...sourcesOf(turn, discussion), ...(lastVoice ? [lastVoice] : [])].map(({ speaker }) => speaker);
  const objectors = others.flatMap(({ vote, speaker }) => (vote?.outcome === 'changes-requested' ? speaker : []));
  const reviewers = [...pull.requestedReviewers, ...objectors];
  const ranks = viewerOwns
    ? turn.topLevel
      ? [namedIn(discussion, turn), [...followed, ...reviewers], [ANYBODY]]
      : [namedIn(discussion, turn), followed, pull.requestedReviewers, [ANYBODY]]
    : [namedIn(discussion, turn), owners, followed];

  const eligible = distinctById(ranks.flat())
    .filter((actor) => !isViewer(actor, viewer) && (actor.kind === 'team' || isHuman(actor, people)))
    .slice(0, MAX_ADDRESSEES);
  return ranks.map((rank) => eligible.filter((actor) => ranks.find((each) => each.includes(actor)) === rank));
}

/** Somebody who takes no part in the pull request is known only by the mention, which then serves as their id. */
function namedIn({ pull, owners, turns }: Discussion, { segments }: Turn): Actor[] {
  return segments.flatMap(({ namings, written }) =>
    namings.flatMap(({ personId, stranger }): Actor | [] => {
      if (!stranger) {
        const isNamed = ({ id }: Actor): boolean => id === personId;
        return (
          [...owners, ...pull.requestedReviewers].find(isNamed) ??
          turns.find(({ speaker }) => isNamed(speaker))?.speaker ??
          []
        );
      }
      const team = pull.requestedReviewers.find(({ mention }) => mention.toLowerCase() === stranger.toLowerCase());
      // Where a mention is an id, the text shows a name in its place.
      const handle = written.includes(`@${stranger}`) ? stranger : 'someone';
      const kind = stranger.includes('/') ? 'team' : 'person';
      return team ?? { id: `@${stranger.toLowerCase()}`, handle, mention: stranger, name: null, kind };
    }),
  );
}
