import { createContext, type VNode } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import { hashFor, type PullTool } from '@/lib/core/page-links';
import type { PullRef } from '@/lib/core/types/conversation';
import { useThrowToBoundary } from './ErrorBoundary';

/** The tools that are turned on. */
export const PullToolsContext = createContext<PullTool[]>([]);

/** Links to the tabs that work on one pull request. Each follows a separator, to continue a line of details. */
export function PullTools({ pull }: { pull: PullRef }): VNode {
  // A link that appears late comes last, so that it moves no other from under the pointer.
  const tools = useContext(PullToolsContext).toSorted((a, b) => Number('appliesTo' in a) - Number('appliesTo' in b));
  return (
    <>
      {tools.map((tool) => (
        // The key drops what was known about another pull request, or about this one before a push.
        <ToolLink key={`${tool.tab} ${pull.url} ${pull.head}`} tool={tool} pull={pull} />
      ))}
    </>
  );
}

function ToolLink({ tool: { tab, label, appliesTo }, pull }: { tool: PullTool; pull: PullRef }): VNode {
  const [isOffered, setIsOffered] = useState(!appliesTo);
  const place = useRef<HTMLSpanElement>(null);
  const throwToBoundary = useThrowToBoundary();
  useEffect(() => {
    if (isOffered || !place.current) return;
    // Asking may cost requests, so it waits until the link's place is on screen, and is called off if that scrolls away.
    let asking: AbortController | undefined;
    const observer = new IntersectionObserver((entries) => {
      asking?.abort();
      if (!entries.at(-1)?.isIntersecting) return;
      asking = new AbortController();
      appliesTo?.(pull, { signal: asking.signal }).then((applies) => applies && setIsOffered(true), throwToBoundary);
    });
    observer.observe(place.current);
    return () => {
      observer.disconnect();
      asking?.abort();
    };
  }, [isOffered]);
  return (
    <span ref={place}>
      {isOffered && (
        <>
          {' · '}
          <a href={hashFor(tab, pull.url)}>{label}</a>
        </>
      )}
    </span>
  );
}
