import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { hashFor, type LinkedTab } from '@/lib/core/page-links';
import type { PullRef } from '@/lib/core/types/conversation';
import { FORGES } from '@/lib/integrations/forges/descriptions';
import { findLink } from '@/lib/integrations/forges/urls';
import { PULL_PICKER as TEXT } from './strings';

export type ListedPull = PullRef & { title: string; author: string | null };

interface Props<Pull> {
  pulls: Pull[];
  current: Pull | undefined;
  /** The tab that opens when a pull request is chosen or a link is pasted. */
  tab: LinkedTab;
  prompt: string;
  /** Draws a tag at the end of a pull request's row. */
  renderTag?(pull: Pull): ComponentChildren;
}

/** A searchable list of pull requests, newest first. The search field also accepts a pasted link. */
export function PullList<Pull extends ListedPull>({ pulls, current, tab, prompt, renderTag }: Props<Pull>): VNode {
  const [query, setQuery] = useState('');
  const search = (typed: string): void => {
    const link = findLink(typed);
    if (link) location.hash = hashFor(tab, link);
    setQuery(typed);
  };
  const words = findLink(query) ? [] : query.toLowerCase().split(/\s+/);
  const hasSeveralForges = new Set(pulls.map(({ repository }) => repository.forge)).size > 1;
  const found = pulls
    .filter(({ title, repository, number, author }) => {
      const searchable = `${title} ${repository.name} #${number} ${author}`.toLowerCase();
      return words.every((word) => searchable.includes(word));
    })
    .sort((a, b) => b.createdAt - a.createdAt);

  return (
    <nav class="pulls" aria-label={TEXT.list}>
      <input
        type="search"
        aria-label={prompt}
        placeholder={prompt}
        value={query}
        onInput={({ currentTarget }) => search(currentTarget.value)}
      />
      {!found.length && words.some(Boolean) && <p class="muted">{TEXT.noMatch}</p>}
      <ol>
        {found.map((pull) => (
          <li key={pull.url}>
            <a href={hashFor(tab, pull.url)} aria-current={pull.url === current?.url && 'page'}>
              <span class="title" dir="auto">
                {pull.title}
              </span>
              <span class="reference muted">
                <span class="repository">
                  <bdi>{pull.repository.name}</bdi>
                </span>{' '}
                #{pull.number}
                {hasSeveralForges && ` · ${FORGES[pull.repository.forge].name}`}
              </span>
              {renderTag?.(pull)}
            </a>
          </li>
        ))}
      </ol>
    </nav>
  );
}
