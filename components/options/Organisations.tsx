import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { isDoneWithout, mergeAccess } from '../../lib/report/scope';
import { Icon } from '../shared/Icon';
import { LinkButton } from '../shared/LinkButton';
import { ProblemNotice } from '../shared/Notice';
import { type SiteProps, setDoneWithout, signedInAs } from './actions';
import { useAnswer } from './use-answer';

/** Whose private repositories a site's tokens can really read. */
export function Organisations({ site: { site }, accounts, snapshot: { settings }, actions }: SiteProps): VNode | null {
  const round = useSignal(0);
  const answer = useAnswer(() => actions.checkOrganisations(accounts), `${signedInAs(accounts)} ${round.value}`);
  const checkAgain = <LinkButton onClick={() => round.value++}>Check again</LinkButton>;
  if (!answer) return <p class="muted">Checking what the token can read…</p>;
  if (answer.problem) return <ProblemNotice problem={answer.problem}>{checkAgain}</ProblemNotice>;
  if (!answer.value.length) return null;

  const checked = mergeAccess(answer.value);
  const readable = checked.flatMap(({ name, problem }) => (problem ? [] : name));
  const unreadable = checked.flatMap(({ name, problem }) => (problem ? { name, problem } : []));
  return (
    <ul class="organisations" aria-label="Organisations">
      {readable.length > 0 && (
        <li class="readable">
          <Icon name="check" /> Can read the private repositories of {new Intl.ListFormat('en-GB').format(readable)}.
        </li>
      )}
      {unreadable.map(({ name, problem }) => (
        <li key={name}>
          {isDoneWithout(problem, settings) ? (
            <p class="hint">
              Going without the private repositories of {name}.{' '}
              <LinkButton onClick={() => setDoneWithout(actions, site, name, false)}>Undo</LinkButton>
            </p>
          ) : problem.cause === 'public-only' && !settings.involved.includes(site) ? (
            // With a list, this is no fault: a repository on it that cannot be read says so itself.
            <p class="hint">Sees only the public repositories of {name}.</p>
          ) : (
            <ProblemNotice problem={problem}>
              {checkAgain}
              <LinkButton onClick={() => setDoneWithout(actions, site, name, true)}>Go without {name}</LinkButton>
            </ProblemNotice>
          )}
        </li>
      ))}
    </ul>
  );
}
