// Promises and sent requests in cases: what the engine lists, what the labels say, and how far the two agree.
import type { Classifier } from '@/lib/features/radar/engine/classifier/types';
import { readDiscussion } from '@/lib/features/radar/engine/discussion';
import { judge } from '@/lib/features/radar/engine/judge';
import { promiseDecisionsIn } from '@/lib/features/radar/engine/promises';
import { actorNamed, type Case, toPullRequest } from './cases';
import { caseIdsOf } from './items';
import { readLines } from './labels';
import { type Score, scoreOf } from './score';

export type OwnList = 'promise' | 'waiting';

/** A viewer's own comment that is an open promise, or a request that nobody has answered. */
export interface OwnItem {
  case: Case['id'];
  viewer: string;
  id: Case['id'] | undefined;
  list: OwnList;
  askedOf?: string[];
}

export interface OwnLabelled {
  case: Case;
  /** `sure` is false where careful readers would differ. */
  marks: { list: OwnList; viewer: string; id: Case['id']; sure: boolean }[];
}

export function ownItemsOf(each: Case, classifier: Classifier): OwnItem[] {
  const [pull, ids] = [toPullRequest(each), caseIdsOf(each)];
  return each.viewers.flatMap((viewer) => {
    const context = { viewer: [actorNamed(viewer)], people: [], teams: [] };
    const { promises = [], sentRequests = [] } = judge(pull, context, classifier, { openOnly: true });
    const itemOf = (commentId: string, list: OwnList): OwnItem => ({
      case: each.id,
      viewer,
      id: ids.get(commentId),
      list,
    });
    return [
      ...promises.map(({ commentId }) => itemOf(commentId, 'promise')),
      ...sentRequests.flatMap(({ commentId, askedOf, answer }) =>
        answer ? [] : { ...itemOf(commentId, 'waiting'), askedOf: askedOf.map(({ handle }) => handle) },
      ),
    ];
  });
}

/** The items of one list. Few people promise anything, so for that list only they are judged, which is much quicker. */
export function itemsOfList(each: Case, list: OwnList, classifier: Classifier): OwnItem[] {
  const pull = toPullRequest(each);
  const hasPromised = (viewer: string): boolean =>
    promiseDecisionsIn(readDiscussion(pull, [actorNamed(viewer)], []), [], classifier).length > 0;
  const viewers = list === 'promise' ? each.viewers.filter(hasPromised) : each.viewers;
  return ownItemsOf({ ...each, viewers }, classifier).filter((item) => item.list === list);
}

/** The cases that a file of labels names, with their marks. The head of each such file has the format. */
export async function readOwnLabels(file: string, cases: Case[]): Promise<OwnLabelled[]> {
  const byId = new Map(cases.map((each) => [String(each.id), each]));
  return (await readLines(file)).flatMap(({ line, place }) => {
    if (!line || line.startsWith('#')) return [];
    const [caseId = '', ...written] = line.split(/\s+/);
    const found = byId.get(caseId);
    if (!found) throw new Error(`${place}: there is no case ${caseId} in the test data.`);
    const marks = written
      .filter((mark) => mark !== '-')
      .map((mark) => {
        const [, list, number, unsure] = /^(promise|waiting):(\d+)(\?)?$/.exec(mark) ?? [];
        const comment = found.comments[Number(number) - 1];
        if (!comment?.author)
          throw new Error(`${place}: "${mark}" names no comment of that case, as "promise:2" would.`);
        return { list: list as OwnList, viewer: comment.author, id: comment.id, sure: !unsure };
      });
    return [{ case: found, marks }];
  });
}

export function ownScoreOf(results: (OwnLabelled & { items: OwnItem[] })[], list: OwnList): Score {
  return scoreOf(
    results.map(({ case: each, marks, items }) => {
      const labels = marks.filter((mark) => mark.list === list);
      return {
        each: { ...each, expected: labels.filter(({ sure }) => sure), either: labels.filter(({ sure }) => !sure) },
        items: items.flatMap((item) => (item.list === list ? { ...item, blocking: false, doubt: undefined } : [])),
      };
    }),
  );
}
