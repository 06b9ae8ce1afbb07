import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { JudgedPull } from '../../lib/model/records';
import { awaitingIn } from '../../lib/report/scope';
import { plural } from '../../lib/text/report';
import { explanationHash } from '../shared/explanation-link';

export function PullList({ pulls, current }: { pulls: JudgedPull[]; current: JudgedPull | undefined }): VNode {
  const query = useSignal('');
  const search = (typed: string): void => {
    const link = /https?:\/\/([^\s<>]+)/i.exec(typed)?.[1];
    if (link) location.hash = explanationHash(`https://${link}`);
    query.value = typed;
  };
  const words = query.value.includes('://') ? [] : query.value.toLowerCase().split(/\s+/);
  const found = pulls
    .filter(({ title, repository, number, author }) => {
      const about = `${title} ${repository.name} #${number} ${author}`.toLowerCase();
      return words.every((word) => about.includes(word));
    })
    .sort((a, b) => b.createdAt - a.createdAt);

  return (
    <nav aria-label="Pull requests">
      <input
        type="search"
        aria-label="Search, or paste a link to a comment"
        placeholder="Search, or paste a link to a comment"
        value={query.value}
        onInput={({ currentTarget }) => search(currentTarget.value)}
      />
      {!found.length && <p class="muted">No pull request that has been read matches.</p>}
      <ol>
        {found.map((pull) => {
          const items = awaitingIn(pull);
          return (
            <li key={pull.url}>
              <a href={explanationHash(pull.url)} aria-current={pull.url === current?.url && 'page'}>
                <span class="title" dir="auto">
                  {pull.title}
                </span>
                <span class="muted">
                  {pull.repository.name} #{pull.number}
                </span>
                {items.length > 0 && (
                  <span
                    class={items.some(({ blocking }) => blocking) ? 'tag blocking' : 'tag awaiting'}
                    title={`${plural(items.length, 'request')} to you`}
                  >
                    {items.length}
                  </span>
                )}
              </a>
            </li>
          );
        })}
      </ol>
    </nav>
  );
}
