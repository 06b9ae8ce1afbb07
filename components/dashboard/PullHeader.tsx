import type { ComponentChildren, VNode } from 'preact';
import type { JudgedPull } from '../../lib/model/records';
import { FORGES } from '../../lib/report/forges';
import { DASHBOARD } from '../../lib/text/dashboard';
import { DEBT } from '../../lib/text/debt';
import { debtHash } from '../shared/debt-link';

export function PullHeader({ pull, children }: { pull: JudgedPull; children?: ComponentChildren }): VNode {
  const { repository, number, author, readAt } = pull;
  const facts = [
    `${repository.name} #${number}`,
    FORGES[repository.forge].name,
    author && DASHBOARD.by(author),
    DASHBOARD.read(readAt, Date.now()),
  ];
  return (
    <header>
      <div>
        <h2 dir="auto">
          <a href={pull.url} target="_blank" rel="noreferrer">
            {pull.title}
          </a>
        </h2>
        <p class="muted">
          {facts.filter(Boolean).join(' · ')} · <a href={debtHash(pull.url)}>{DEBT.check}</a>
        </p>
      </div>
      {children}
    </header>
  );
}
