import type { VNode } from 'preact';
import { LinkButton } from '@/components/ui/LinkButton';
import { Notice } from '@/components/ui/Notice';
import { ERRORS } from '@/components/ui/strings';
import { SHARED } from '@/lib/core/text/strings';
import type { Thread } from '@/lib/core/types/conversation';
import type { Problem } from '@/lib/core/types/problem';
import { CODE } from '@/lib/features/radar/thread/strings';
import { CONTEXT_LINES_AFTER, CONTEXT_LINES_BEFORE } from '@/lib/integrations/forges/common/code-lines';
import { describeProblem, NEXT_SCAN_RETRIES } from '@/lib/integrations/forges/problem-strings';
import { CodeLines, LoadingLines } from './CodeLines';
import { THREAD as TEXT } from './strings';
import type { CodeState } from './use-thread-code';

interface Props extends CodeState {
  thread: Thread;
  openSettings(): void;
}

/** A thread's code. Until it is read, and if it cannot be, its place is kept, so that the comments do not move. */
export function Hunk({ thread, result, retry, openSettings }: Props): VNode {
  const { position } = thread;
  const code = result?.value;
  if (code?.lines.length)
    return (
      <div class="thread-code">
        <CodeLines lines={code.lines} language={code.path} keep="end" isExcerpt />
      </div>
    );
  if (!position) return <p class="thread-note">{code && CODE.none(thread, code)}</p>;

  const { startLine, endLine } = position;
  const expectedLines = Math.min(CONTEXT_LINES_BEFORE, startLine - 1) + (endLine - startLine + 1) + CONTEXT_LINES_AFTER;
  return (
    <div class={result ? 'thread-code unread' : 'thread-code'} aria-busy={!result}>
      <LoadingLines count={expectedLines} />
      {!result && <span role="status" aria-label={TEXT.loading} />}
      {code && <p class="muted">{CODE.none(thread, code)}</p>}
      {result?.problem && <CodeProblem problem={result.problem} retry={retry} openSettings={openSettings} />}
    </div>
  );
}

function CodeProblem({
  problem,
  retry,
  openSettings,
}: Pick<Props, 'retry' | 'openSettings'> & { problem: Problem }): VNode {
  const { cause, fix, linkLabel, inSettings } = describeProblem(problem, Date.now());
  return (
    <Notice title={TEXT.unread}>
      {/* No scan reads code, so only the button tries again. */}
      {cause} {fix.replace(NEXT_SCAN_RETRIES, '')}
      <p class="actions">
        <LinkButton onClick={retry}>{ERRORS.retry}</LinkButton>
        {problem.link && (
          <a href={problem.link} target="_blank" rel="noreferrer">
            {linkLabel}
          </a>
        )}
        {inSettings && <LinkButton onClick={openSettings}>{SHARED.openSettings}</LinkButton>}
      </p>
    </Notice>
  );
}
