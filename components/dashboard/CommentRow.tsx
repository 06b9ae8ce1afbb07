import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Explanation } from '../../lib/model/explanation';
import type { Answer } from '../../lib/text/explanations';
import { formatClock, formatDay } from '../../lib/text/times';
import { withCode } from '../shared/with-code';

const DID = {
  approved: 'approved',
  'changes-requested': 'requested changes',
  commented: 'reviewed',
  dismissed: 'reviewed',
};
const SHOWN = { lines: 10, letters: 700 };

export function CommentRow({
  explanation,
  answer,
  isAsked,
}: {
  explanation: Explanation;
  answer: Answer;
  isAsked: boolean;
}): VNode {
  const { comment, outcome } = explanation;
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isAsked) row.current?.scrollIntoView({ block: 'center' });
  }, [isAsked]);

  const text = (comment.text ?? comment.body).replace(/\[(@[^\]]*)\]\(mention:[^)]*\)/g, '$1').trim();
  const start = text.slice(0, SHOWN.letters).toWellFormed().split('\n').slice(0, SHOWN.lines).join('\n');
  return (
    <li ref={row} class={`comment ${answer.tone}`} aria-current={isAsked}>
      <p class="byline">
        <strong>{comment.author?.handle ?? 'A deleted account'}</strong> {outcome && DID[outcome]}{' '}
        <a href={comment.url} target="_blank" rel="noreferrer">
          {formatDay(comment.sentAt, Date.now())}, {formatClock(comment.sentAt)}
        </a>
      </p>
      {text && (
        <p class="text start" dir="auto">
          {withCode(start)}
        </p>
      )}
      {start.length < text.length && (
        <details>
          <summary>The whole comment</summary>
          <p class="text" dir="auto">
            {withCode(text)}
          </p>
        </details>
      )}
      <p class="answer">
        <span class={`tag ${answer.tone}`}>{answer.label}</span> <span>{answer.sentence}</span>
      </p>
    </li>
  );
}
