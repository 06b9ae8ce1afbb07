import type { Classifier } from '@/lib/features/radar/engine/classifier/types';
import { judgeRequests } from '@/lib/features/radar/engine/judge';
import type { Doubt } from '@/lib/features/radar/engine/types';
import { commentId } from '@/lib/integrations/forges/github/urls';
import { actorNamed, type Case, toPullRequest } from './cases';

/** A comment that awaits a viewer, or with a `doubt`, one that is under "Not sure". */
export interface Item {
  case: Case['id'];
  viewer: string;
  id: Case['id'] | undefined;
  blocking: boolean;
  doubt: Doubt | undefined;
}

/** The case's own id for each of the engine's comment ids. */
export function caseIdsOf({ comments }: Case): Map<string, Case['id']> {
  return new Map(comments.map(({ kind, id }) => [commentId(kind, id), id]));
}

export function itemsOf(each: Case, classifier: Classifier): Item[] {
  const [pull, ids] = [toPullRequest(each), caseIdsOf(each)];
  return each.viewers.flatMap((viewer) =>
    judgeRequests(pull, { viewer: [actorNamed(viewer)], people: [], teams: [] }, classifier, {
      openOnly: true,
    }).requests.map(({ commentId: id, blocking, doubt }) => ({
      case: each.id,
      viewer,
      id: ids.get(id),
      blocking: !!blocking,
      doubt,
    })),
  );
}
