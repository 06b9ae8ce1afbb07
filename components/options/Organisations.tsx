import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Account } from '../../lib/model/account';
import type { Settings } from '../../lib/model/settings';
import { isDoneWithout } from '../../lib/report/scope';
import { Icon } from '../shared/Icon';
import { ProblemNotice } from '../shared/Notice';
import type { OptionsActions } from './actions';
import { useAnswer } from './use-answer';

interface Props {
  account: Account;
  settings: Settings;
  actions: OptionsActions;
}

/** Which organisations the token can really read. */
export function Organisations({ account, settings, actions }: Props): VNode {
  const round = useSignal(0);
  const answer = useAnswer(() => actions.checkOrganisations(account), `${account.connectedAt} ${round.value}`);
  const checkAgain = (
    <button type="button" class="link" onClick={() => round.value++}>
      Check again
    </button>
  );
  if (!answer) return <p class="muted">Checking which organisations the token can read…</p>;
  if (answer.problem) return <ProblemNotice problem={answer.problem}>{checkAgain}</ProblemNotice>;
  if (!answer.value.length)
    return <p class="muted">The token shows no organisation, only your own and public repositories.</p>;

  const { host } = account;
  const doWithout = (name: string, without: boolean): Promise<void> =>
    actions.changeSettings(({ doneWithout }) => ({
      doneWithout: [
        ...doneWithout.filter((each) => each.host !== host || each.name !== name),
        ...(without ? [{ host, name }] : []),
      ],
    }));

  return (
    <ul class="organisations" aria-label="Organisations">
      {answer.value.map(({ name, problem }) => (
        <li key={name}>
          {!problem ? (
            <p class="readable">
              <Icon name="check" /> The token can read {name}.
            </p>
          ) : isDoneWithout(problem, settings) ? (
            <p class="muted">
              Going without the private repositories of {name}.{' '}
              <button type="button" class="link" onClick={() => doWithout(name, false)}>
                Undo
              </button>
            </p>
          ) : (
            <ProblemNotice problem={problem}>
              {checkAgain}
              <button type="button" class="link" onClick={() => doWithout(name, true)}>
                Go without {name}
              </button>
            </ProblemNotice>
          )}
        </li>
      ))}
    </ul>
  );
}
