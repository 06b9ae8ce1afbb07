import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Account } from '../../lib/model/account';
import type { Repository } from '../../lib/model/conversation';
import type { Problem } from '../../lib/model/problem';
import type { Settings } from '../../lib/model/settings';
import { Notice, ProblemList } from '../shared/Notice';
import type { OptionsActions } from './actions';
import { useAnswer } from './use-answer';

interface Props {
  account: Account;
  settings: Settings;
  actions: OptionsActions;
}

const MOST_SUGGESTIONS = 12;

export function ScopeForm({ account, settings, actions }: Props): VNode {
  // Null while the form shows what is saved, so that it follows a change made elsewhere.
  const edited = useSignal<{ scope: Settings['scope']; repositories: Repository[] } | null>(null);
  const typed = useSignal('');
  const saving = useSignal(false);
  const problems = useSignal<Problem[]>([]);
  const suggested = useAnswer(() => actions.suggestRepositories(account), account.connectedAt);

  const saved = settings.repositories ?? [];
  const { scope, repositories } = edited.value ?? { scope: settings.scope, repositories: saved };
  const offered = [...saved, ...(suggested?.value?.slice(0, MOST_SUGGESTIONS) ?? [])];
  const choices = offered.filter(({ id }, index) => offered.findIndex((other) => other.id === id) === index);
  const isChosen = ({ id }: Repository): boolean => repositories.some((chosen) => chosen.id === id);

  function toggle(repository: Repository): void {
    const without = repositories.filter(({ id }) => id !== repository.id);
    edited.value = { scope, repositories: isChosen(repository) ? without : [...without, repository] };
  }

  async function save(event: Event): Promise<void> {
    event.preventDefault();
    saving.value = true;
    const list = await actions.addTyped(account, repositories, scope === 'involved' ? '' : typed.value);
    // Choosing "wherever I am involved" is not saving an empty list.
    await actions.changeSettings((current) => ({
      scope,
      repositories: scope === 'involved' ? current.repositories : list.repositories,
    }));
    if (scope !== 'involved') typed.value = list.rejected.join('\n');
    problems.value = list.problems;
    edited.value = null;
    saving.value = false;
    void actions.scan();
  }

  const option = (value: Settings['scope'], label: string, hint: string): VNode => (
    <label class="choice">
      <input
        type="radio"
        name="scope"
        checked={scope === value}
        onChange={() => (edited.value = { scope: value, repositories })}
      />
      <span>
        <strong>{label}</strong> <span class="hint">{hint}</span>
      </span>
    </label>
  );

  return (
    <form onSubmit={save}>
      <div class="choices">
        {option('repositories', 'These repositories', 'Every open pull request in a list that you keep.')}
        {option('involved', 'Wherever I am involved', 'Whatever you wrote, review, commented on or are mentioned in.')}
      </div>
      {scope === 'repositories' && (
        <>
          {(choices.length > 0 || !suggested) && (
            <fieldset class="repositories">
              <legend>
                {saved.length
                  ? 'Your list, and suggestions from recent activity'
                  : 'Suggested from your recent activity'}
              </legend>
              {choices.map((repository) => (
                <label key={repository.id} title={repository.name}>
                  <input type="checkbox" checked={isChosen(repository)} onChange={() => toggle(repository)} />
                  <span>{repository.name}</span>
                </label>
              ))}
              {!suggested && <p class="muted">Looking…</p>}
            </fieldset>
          )}
          <div class="field">
            <label for="typed">Add repositories</label>
            <textarea
              id="typed"
              rows={2}
              spellcheck={false}
              placeholder="owner/repo, or a web, pull request or clone URL. Paste as many as you like."
              value={typed.value}
              onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
            />
          </div>
        </>
      )}
      {problems.value.length > 0 && <ProblemList problems={problems.value} />}
      {scope === 'repositories' && settings.repositories?.length === 0 && !edited.value && !problems.value.length && (
        <Notice title="The list is empty, so nothing is scanned.">Tick or type a repository, then save.</Notice>
      )}
      <div class="row">
        <button type="submit" class="button primary" disabled={saving.value}>
          {saving.value ? 'Saving…' : 'Save and scan'}
        </button>
        {edited.value && <span class="muted">Not saved yet</span>}
      </div>
    </form>
  );
}
