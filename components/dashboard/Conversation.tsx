import type { VNode } from 'preact';
import type { Explanation } from '../../lib/model/explanation';
import type { JudgedPull, Snapshot } from '../../lib/model/records';
import { FORGES } from '../../lib/report/forges';
import { answerFor, whyLeftOut } from '../../lib/text/explanations';
import { formatAgo } from '../../lib/text/times';
import { Notice } from '../shared/Notice';
import { CommentRow } from './CommentRow';
import { TestCase } from './TestCase';

/** A stored pull request, read by the engine. */
export interface Explained {
  pull: JudgedPull;
  explanations: Explanation[];
  /** The id of the comment that was asked about. */
  asked: string | undefined;
  /** The link was to a comment that is not among these. */
  notFound: boolean;
  testCase(): string;
}

/** A thread stays together, where its first comment is. */
function groupsOf(explanations: Explanation[]): Explanation[][] {
  const groups = new Map<object, Explanation[]>();
  for (const each of explanations) {
    const isOnlyAWrapper = each.outcome === 'commented' && !each.comment.body.trim();
    if (!isOnlyAWrapper) groups.set(each.thread ?? each, [...(groups.get(each.thread ?? each) ?? []), each]);
  }
  return [...groups.values()];
}

export function Conversation({ explained, snapshot }: { explained: Explained; snapshot: Snapshot }): VNode {
  const { pull, explanations, asked, notFound, testCase } = explained;
  const now = Date.now();
  const leftOut = whyLeftOut(pull, snapshot);
  return (
    <article>
      <header>
        <div>
          <h2>
            <a href={pull.url} target="_blank" rel="noreferrer" dir="auto">
              {pull.title}
            </a>
          </h2>
          <p class="muted">
            {pull.repository.name} #{pull.number} · {FORGES[pull.repository.forge].name}
            {pull.author && ` · by ${pull.author}`} · read {formatAgo(pull.readAt, now)}
          </p>
        </div>
        {explanations.length > 0 && <TestCase write={testCase} />}
      </header>
      {notFound && (
        <Notice title="That comment is not here.">
          It may be newer than the last scan, deleted, or in an unsent review.
        </Notice>
      )}
      {leftOut && <Notice title="This pull request is outside the report.">{leftOut}</Notice>}
      {!explanations.length && <p class="muted">Nobody has commented, so nothing is asked of you.</p>}
      {groupsOf(explanations).map((group) => (
        <section key={group[0]?.comment.id} class="thread">
          {group[0]?.thread?.path && <h3>{group[0].thread.path}</h3>}
          <ol>
            {group.map((each) => (
              <CommentRow
                key={each.comment.id}
                explanation={each}
                answer={answerFor(each, explanations, now)}
                isAsked={each.comment.id === asked}
              />
            ))}
          </ol>
        </section>
      ))}
    </article>
  );
}
