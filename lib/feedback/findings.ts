import type { Closure, Doubt, Viewer } from '../model/verdict';
import type { Aimed } from './closing';
import type { Discussion, Turn } from './discussion';
import { type Inquiry, inquire, requestIn } from './inquiry';
import { anyOf, type Weighed, type Weights, weigh } from './weighing';
import type { Sentence } from './wording/acts';

/** From this chance a comment is in the report, and from the next under "Not sure". docs/accuracy.md has the trade. */
const LISTED = 0.55;
const NOT_SURE = 0.15;

/** What the engine makes of one comment that has a tie to the viewer. */
export interface Finding {
  turn: Turn;
  /** Absent if it asks nothing of the viewer. */
  request?: Aimed;
  closure: Closure | null;
  closedBy: Turn | null;
  doubt: Doubt | null;
  /** The step at which it falls furthest short. */
  lacks: Doubt;
}

export function findingsOf(discussion: Discussion, viewer: Viewer, weights: Weights | null): Finding[] {
  const findings = inquire(discussion, viewer).map((inquiry) => findingOf(inquiry, weights));
  // A thread gives one item: its latest open request, and one in doubt only if there is no other.
  const open = findings.filter(({ request, closure }) => request && !closure);
  return findings.map((finding) => {
    const rivals =
      finding.turn.thread && open.includes(finding)
        ? open.filter(({ turn }) => turn.thread === finding.turn.thread)
        : [];
    const stands = rivals.findLast(({ doubt }) => !doubt) ?? rivals.at(-1) ?? finding;
    if (stands === finding) return finding;
    const request = finding.doubt ? undefined : finding.request;
    return {
      ...finding,
      request,
      closure: request ? 'superseded' : null,
      closedBy: request ? stands.turn : null,
      doubt: null,
    };
  });
}

function findingOf(inquiry: Inquiry, weights: Weights | null): Finding {
  const { turn, hasUnreadSequel } = inquiry;
  // The weights were learned from English. And what is certainly over is not worth weighing.
  const isOver = inquiry.endings.some(({ ends }) => ends.byRule && !ends.signs);
  const weighed = weigh(inquiry, turn.english && !isOver ? weights : null);
  const { points, endings, awaits } = weighed;
  const nothing = { turn, closure: null, closedBy: null, doubt: null, lacks: weakestStepOf(weighed) };
  const strongest = (strength: (chances: Weighed['points'][number]['chances']) => number): Aimed | undefined => {
    const enough = Math.min(0.5, Math.max(...points.map(({ chances }) => strength(chances))));
    return requestIn(
      turn,
      points.filter(({ chances }) => strength(chances) >= enough),
    );
  };
  if (awaits >= NOT_SURE) {
    const request = strongest(({ asks, aimed, covered }) => asks * aimed * (1 - covered));
    const doubt = awaits < LISTED ? nothing.lacks : hasUnreadSequel ? 'language' : null;
    return { ...nothing, request, doubt };
  }

  const [ending] = endings.toSorted((a, b) => b.chance - a.chance);
  const ended = anyOf(endings.map(({ chance }) => chance));
  if (anyOf(points.map(({ chances: { asks, aimed } }) => asks * aimed)) >= 0.5) {
    const request = strongest(({ asks, aimed }) => asks * aimed);
    const covered =
      anyOf(points.map(({ chances: { asks, aimed, covered } }) => asks * aimed * (1 - covered))) < 1 - ended;
    return ending && !covered
      ? { ...nothing, request, closure: ending.closure, closedBy: ending.by }
      : { ...nothing, request, closure: 'covered-by-threads' };
  }

  const unread = points.filter(
    ({ ask, aimed }) => aimed.byRule && !ask.reportsBack && ask.sentence && isUnread(ask.sentence),
  );
  return !turn.english && !ended && unread.length
    ? { ...nothing, request: requestIn(turn, unread), doubt: 'language' }
    : nothing;
}

const UNKNOWN_SCRIPT = /[^\P{L}\p{sc=Latin}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Common}]/u;

/** In another language, one kind word does not explain a long sentence. */
function isUnread({ act, text }: Sentence): boolean {
  return (
    act === 'remark' ||
    (act === 'pleasantry' && (new TextEncoder().encode(text).length > 70 || UNKNOWN_SCRIPT.test(text)))
  );
}

/** The least certain step on the way to "this awaits you". */
function weakestStepOf({ points, endings }: Weighed): Doubt {
  const [best] = points
    .map(({ chances }) => chances)
    .sort((a, b) => b.asks * b.aimed - a.asks * a.aimed || b.asks - a.asks);
  const steps: [Doubt, number][] = [
    ['asks', best?.asks ?? 0],
    ['aimed', best?.aimed ?? 0],
    ['covered', 1 - (best?.covered ?? 0)],
    ['ends', 1 - anyOf(endings.map(({ chance }) => chance))],
  ];
  return steps.reduce((least, step) => (step[1] < least[1] ? step : least))[0];
}
