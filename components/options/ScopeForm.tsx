import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { distinct } from '../../lib/common/distinct';
import type { Repository } from '../../lib/model/conversation';
import type { Problem } from '../../lib/model/problem';
import { FORGES } from '../../lib/report/forges';
import { hasScope } from '../../lib/report/scope';
import { SETTINGS } from '../../lib/text/settings';
import { ProblemList } from '../shared/Notice';
import { type SiteProps, signedInAs } from './actions';
import { useAnswer } from './use-answer';

const TEXT = SETTINGS.scope;

const MOST_SUGGESTIONS = 16;

export function ScopeForm({ site, accounts, snapshot: { settings }, actions }: SiteProps): VNode {
  const id = useId();
  // Null while the form shows what is saved, so that it follows a change made elsewhere.
  const edited = useSignal<{ involved: boolean; repositories: Repository[] } | null>(null);
  const typed = useSignal('');
  const saving = useSignal(false);
  const problems = useSignal<Problem[]>([]);
  const suggested = useAnswer(() => actions.suggestRepositories(accounts), signedInAs(accounts));

  const { hasProjects } = FORGES[site.forge];
  const saved = (settings.repositories ?? []).filter((repository) => repository.site === site.site);
  const { involved, repositories } = edited.value ?? {
    involved: settings.involved.includes(site.site),
    repositories: saved,
  };
  const hasList = !involved || hasProjects;
  const isProject = (entry: Repository): boolean => entry.id === entry.projectId;
  const suggestions = (suggested?.value ?? []).filter((entry) => !involved || isProject(entry));
  const choices = distinct([...saved, ...suggestions.slice(0, MOST_SUGGESTIONS)]);
  const isChosen = (entry: Repository): boolean => repositories.some((chosen) => chosen.id === entry.id);

  function toggle(entry: Repository): void {
    const without = repositories.filter((chosen) => chosen.id !== entry.id);
    edited.value = { involved, repositories: isChosen(entry) ? without : [...without, entry] };
  }

  async function save(event: Event): Promise<void> {
    event.preventDefault();
    saving.value = true;
    const list = hasList ? await actions.addTyped(site, accounts, repositories, typed.value) : null;
    await actions.changeSettings((current) => ({
      involved: [...current.involved.filter((each) => each !== site.site), ...(involved ? [site.site] : [])].sort(),
      // Choosing "wherever I am involved" is not saving an empty list.
      ...(list && {
        repositories: [...(current.repositories ?? []).filter((each) => each.site !== site.site), ...list.repositories],
      }),
    }));
    typed.value = list?.rejected.join('\n') ?? typed.value;
    problems.value = list?.problems ?? [];
    edited.value = null;
    saving.value = false;
    void actions.scan();
  }

  const option = (value: boolean, label: string, hint: string): VNode => (
    <label class="choice">
      <input
        type="radio"
        name={id}
        checked={involved === value}
        onChange={() => (edited.value = { involved: value, repositories })}
      />
      <span>
        <strong>{label}</strong> <span class="hint">{hint}</span>
      </span>
    </label>
  );

  return (
    <form class="scope" onSubmit={save}>
      <div class="choices">
        {option(false, TEXT.listed, TEXT.listedHint)}
        {option(true, TEXT.involved, TEXT.involvedHint[site.forge])}
      </div>
      {hasList && (choices.length > 0 || !suggested) && (
        <fieldset class="ticks">
          <legend>{saved.length ? TEXT.listAndSuggestions : TEXT.suggestions}</legend>
          {choices.map((entry) => (
            <label key={entry.id} title={entry.name}>
              <input type="checkbox" checked={isChosen(entry)} onChange={() => toggle(entry)} />
              <span>
                {hasProjects ? entry.name.slice(entry.name.indexOf('/') + 1) : entry.name}
                {isProject(entry) && <span class="muted"> {TEXT.wholeProject}</span>}
              </span>
            </label>
          ))}
          {!suggested && <p class="muted">{TEXT.looking}</p>}
        </fieldset>
      )}
      {hasList && (
        <div class="field">
          <label for={id}>{hasProjects ? TEXT.addWithProjects : TEXT.add}</label>
          <textarea
            id={id}
            spellcheck={false}
            placeholder={TEXT.placeholder(site.forge)}
            value={typed.value}
            onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
          />
        </div>
      )}
      {problems.value.length > 0 && <ProblemList problems={problems.value} />}
      <div class="row">
        <button type="submit" class="button primary" disabled={saving.value}>
          {saving.value ? TEXT.saving : TEXT.save}
        </button>
        <span class="muted">{edited.value ? TEXT.unsaved : !hasScope(site, settings) && TEXT.nothingChosen}</span>
      </div>
    </form>
  );
}
