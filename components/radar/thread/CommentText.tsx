import type { Token } from 'markdown-it';
import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { MarkdownTokens } from '@/components/ui/Markdown';
import { imageLabel } from '@/components/ui/strings';
import type { PullRef } from '@/lib/core/types/conversation';
import { commentTokens, fenceLabel } from '@/lib/features/radar/thread/comment-tokens';
import { findMarks } from '@/lib/features/radar/thread/marks';
import { pictureUrl } from '@/lib/features/radar/thread/picture-url';
import { splitAtRanges } from '@/lib/features/radar/thread/ranges';
import { CodeLines } from './CodeLines';
import { Picture } from './Picture';

export interface CommentTextOptions {
  pull: Pick<PullRef, 'url' | 'repository'>;
  /** The excerpt whose sentences are marked. */
  marked?: string;
  /** Leaves off a mark that would cover the whole comment. */
  skipsWholeMark?: boolean;
  /** Draws a fenced block if it is a suggested edit. */
  renderSuggestion?(block: Token): VNode | undefined;
}

/** A comment from a pull request, with highlighted code, pictures that load on a click, and marked sentences. */
export function CommentText(props: CommentTextOptions & { text: string }): VNode {
  const { text, pull, marked, skipsWholeMark, renderSuggestion } = props;
  const tokens = useMemo(() => commentTokens(text), [text]);
  const marks = useMemo(() => (marked ? findMarks(tokens, marked) : undefined), [tokens, marked]);
  const markedRanges = skipsWholeMark && marks?.isEverything ? undefined : marks?.ranges;

  function render(token: Token): ComponentChildren {
    const { type, content } = token;
    if (type === 'fence' || type === 'code_block') return renderSuggestion?.(token) ?? renderCode(token);
    if (type === 'image') {
      const url = pictureUrl(String(token.attrGet('src')), pull);
      // The key makes a picture that an edit has replaced wait for a click of its own.
      return url ? <Picture key={url.href} url={url} alt={content} /> : <i>{imageLabel(content)}</i>;
    }
    const ranges = markedRanges?.get(token);
    if (!ranges) return undefined;
    if (type === 'code_inline')
      return (
        <mark>
          <code>{content}</code>
        </mark>
      );
    return splitAtRanges(content, ranges).map((part, index) =>
      part.isInside ? <mark key={index}>{part.text}</mark> : part.text,
    );
  }
  return <MarkdownTokens tokens={tokens} render={render} />;
}

function renderCode(block: Token): VNode {
  const lines = block.content.replace(/\n$/, '').split('\n');
  return <CodeLines lines={lines.map((text) => ({ change: 'unchanged', text }))} language={fenceLabel(block)} />;
}
