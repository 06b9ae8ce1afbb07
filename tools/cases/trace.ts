// Describes, for a contributor, how the engine came to its verdict on each comment of a case.
import { type AssessedResponse, LISTED, NOT_SURE } from '@/lib/features/radar/engine/assess';
import { type Classifier, type Facts, REQUEST_KINDS } from '@/lib/features/radar/engine/classifier/types';
import { closureOf, type Decision } from '@/lib/features/radar/engine/decide';
import { type Discussion, readDiscussion } from '@/lib/features/radar/engine/discussion';
import { decisionsIn } from '@/lib/features/radar/engine/judge';
import { withSuspectedRequests } from '@/lib/features/radar/engine/suspected';
import { timelineOf } from '@/lib/features/radar/engine/timeline';
import type { Turn } from '@/lib/features/radar/engine/turn';
import { actorNamed, type Case, toPullRequest } from './cases';
import { caseIdsOf } from './items';

/** A tag below this probability is left out. */
const MIN_SHOWN_PROBABILITY = 0.1;

const RESPONSE_RULES: Record<AssessedResponse['kind'], string> = {
  reply: 'a reply, which closes unless it stalls or is automatic',
  approval: "the asker's later approval",
  'new-review': "the asker's next review by this extension",
  unknown: 'read by the classifier',
};

/** Control characters are escaped, so that a comment cannot write to the terminal. */
function quoted(text: string): string {
  return JSON.stringify(text).replace(
    /[\p{Cc}\p{Bidi_Control}]/gu,
    (each) => `\\u{${each.codePointAt(0)?.toString(16)}}`,
  );
}

function factsIn(facts: Facts): string {
  return Object.keys(facts)
    .filter((name) => facts[name])
    .join(' ');
}

function tagsIn(tags: Record<string, number>): string[] {
  return Object.entries(tags).flatMap(([tag, p]) => (p >= MIN_SHOWN_PROBABILITY ? `${tag} ${p.toFixed(2)}` : []));
}

function textLines({ input }: Turn, classifier: Classifier): string[] {
  const commitments = classifier.tagCommitments(input);
  const sentences = classifier.tagSentences(input).map((tags, at) => {
    // The kind of a request means nothing for a sentence that does not ask.
    const kinds = tags.asks >= 0.5 ? {} : Object.fromEntries(REQUEST_KINDS.map((kind) => [kind, 0]));
    const { promise = 0, promisedReview = 0, report = 0 } = commitments[at] ?? {};
    const own = { promise, promisedReview: promise * promisedReview, report };
    return `text:  ${[quoted(input.sentences[at] ?? ''), ...tagsIn({ ...tags, ...kinds, ...own })].join('  ')}`;
  });
  return [...sentences, ...tagsIn(classifier.tagComment(input)).map((tag) => `whole: ${tag}`)];
}

function ruleOf(discussion: Discussion, decision: Decision, classifier: Classifier): string {
  const awaits = (decision.asks * decision.open).toFixed(2);
  switch (decision.outcome) {
    case 'listed':
      return `listed, as ${decision.direction}: awaits ${awaits}, which is at least ${LISTED}`;
    case 'not-sure':
      return `not sure, with the doubt "${decision.doubt}": awaits ${awaits}`;
    case 'closed':
      return `closed: ${closureOf(discussion, decision, classifier)}`;
    case 'no-request':
      return decision.asks * decision.open < NOT_SURE
        ? `no request: awaits ${awaits}, which is below ${NOT_SURE}`
        : 'no item: another comment stands for its thread';
  }
}

export function traceOf(each: Case, viewer: string, classifier: Classifier): string {
  const discussion = readDiscussion(toPullRequest(each), [actorNamed(viewer)], []);
  const decisions = new Map(decisionsIn(discussion, classifier).map((decision) => [decision.turn, decision]));
  const doubted = withSuspectedRequests(
    [...decisions.values()],
    discussion,
    { viewer: discussion.viewer, people: [], teams: [] },
    classifier,
  );
  const ids = caseIdsOf(each);
  const nameOf = (id: string): string => `comment ${quoted(String(ids.get(id)))}`;

  function linesOf(turn: Turn | undefined): string[] {
    if (!turn) return ["rule:  left out, as it is not a person's comment"];
    const decision = decisions.get(turn);
    const why = turn.byViewer ? "the viewer's own" : turn.segments.length ? 'no link to the viewer' : 'no words';
    if (!decision) return [...textLines(turn, classifier), `rule:  no candidate: ${why}`];
    return [
      ...textLines(turn, classifier),
      `facts: ${factsIn(decision.facts)}`,
      `asks the viewer: ${decision.asks.toFixed(2)}`,
      ...decision.responses.flatMap(({ turn: later, kind, closes, facts }) => [
        `closed by ${nameOf(later.comment.id)}: ${closes.toFixed(2)} (${RESPONSE_RULES[kind]})`,
        ...(facts ? [`  facts: ${factsIn(facts)}`] : []),
      ]),
      `rule:  ${ruleOf(discussion, decision, classifier)}`,
    ];
  }

  const comments = timelineOf(discussion.pull).flatMap(({ comment }) => {
    const turn = discussion.turns.find((other) => other.comment === comment);
    const signs = discussion.suspected.get(comment);
    const item = doubted.find((decision) => decision.turn.comment === comment && decision.doubt);
    const lines = signs
      ? [
          `signs of automation: ${signs.join(', ')}`,
          ...(item
            ? [...textLines(item.turn, classifier), `rule:  ${ruleOf(discussion, item, classifier)}`]
            : linesOf(undefined)),
        ]
      : linesOf(turn);
    const heading = `  ${nameOf(comment.id)} by ${quoted(comment.author?.handle ?? '')}`;
    return [turn ? `${heading} (${turn.input.position})` : heading, ...lines.map((line) => `    ${line}`)];
  });
  return [`case ${quoted(String(each.id))} for ${quoted(viewer)}`, ...comments].join('\n');
}
