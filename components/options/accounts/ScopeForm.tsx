import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { credentialsKey, type SiteProps } from '@/components/options/actions';
import { SETTINGS } from '@/components/options/strings';
import { LinkButton } from '@/components/ui/LinkButton';
import { ProblemList } from '@/components/ui/Notice';
import { useAsync } from '@/components/ui/use-async';
import type { Repository } from '@/lib/core/types/conversation';
import type { Problem } from '@/lib/core/types/problem';
import { distinctById } from '@/lib/core/utils/distinct';
import { FORGE_SETUP, FORGES } from '@/lib/integrations/forges/descriptions';
import { hasScope } from '@/lib/integrations/forges/sync/scope';

const TEXT = SETTINGS.scope;

const MAX_SUGGESTIONS = 16;

/** A box that the user has ticked or unticked, and not yet saved. */
interface CheckboxEdit {
  entry: Repository;
  isOn: boolean;
}

function withEdits(list: Repository[], edits: CheckboxEdit[]): Repository[] {
  const unticked = new Set(edits.flatMap(({ entry, isOn }) => (isOn ? [] : entry.id)));
  const added = edits.flatMap(({ entry, isOn }) => (isOn && !list.some(({ id }) => id === entry.id) ? entry : []));
  return [...list.filter(({ id }) => !unticked.has(id)), ...added];
}

interface Props extends SiteProps {
  /** Called after a save that has left something to scan on the site, and nothing to correct. */
  onChosen?(): void;
}

/** Chooses what to scan on a site: a list of repositories, or "wherever I am involved" (`involved`). */
export function ScopeForm({ site, accounts, snapshot: { settings }, actions, onChosen }: Props): VNode {
  const id = useId();
  // State holds only the user's edits, so that everything else follows an import or another tab and is never saved
  // stale.
  const [chosenInvolved, setChosenInvolved] = useState<boolean>();
  const [edits, setEdits] = useState<CheckboxEdit[]>([]);
  const [typed, setTyped] = useState('');
  const [isSaving, setIsSaving] = useState(false);
  const [problems, setProblems] = useState<Problem[]>([]);
  const suggested = useAsync(() => actions.suggestRepositories(accounts), credentialsKey(accounts));

  const { hasProjects } = FORGES[site.forge];
  const { involvedHint, repositoryExample } = FORGE_SETUP[site.forge];
  const saved = (settings.repositories ?? []).filter((repository) => repository.site === site.site);
  const savedInvolved = settings.involved.includes(site.site);
  const involved = chosenInvolved ?? savedInvolved;
  const repositories = withEdits(saved, edits);
  const isEdited = involved !== savedInvolved || edits.length > 0;
  // On a forge with projects, "wherever I am involved" searches only the projects in the list.
  const hasList = !involved || hasProjects;
  const isProject = (entry: Repository): boolean => entry.id === entry.projectId;
  const suggestions = (suggested?.value ?? []).filter((entry) => !involved || isProject(entry));
  const choices = distinctById([...saved, ...suggestions.slice(0, MAX_SUGGESTIONS)]);
  const isChosen = (entry: Repository): boolean => repositories.some((chosen) => chosen.id === entry.id);

  function toggle(entry: Repository): void {
    const others = edits.filter((edit) => edit.entry.id !== entry.id);
    const isBackToSaved = isChosen(entry) !== saved.some(({ id }) => id === entry.id);
    setEdits(isBackToSaved ? others : [...others, { entry, isOn: !isChosen(entry) }]);
  }

  function tickAll(): void {
    setEdits(choices.flatMap((entry) => (saved.some(({ id }) => id === entry.id) ? [] : { entry, isOn: true })));
  }

  async function save(event: Event): Promise<void> {
    event.preventDefault();
    setIsSaving(true);
    const submitted = { text: typed, edits, involved: chosenInvolved };
    try {
      const list = hasList ? await actions.addRepositories(site, accounts, repositories, submitted.text) : null;
      const found = (list?.repositories ?? []).flatMap((entry) =>
        repositories.includes(entry) ? [] : { entry, isOn: true },
      );
      await actions.changeSettings((current) => {
        const all = current.repositories ?? [];
        const onThisSite = all.filter((each) => each.site === site.site);
        const otherInvolvedSites = current.involved.filter((each) => each !== site.site);
        return {
          ...(submitted.involved !== undefined && {
            involved: [...otherInvolvedSites, ...(involved ? [site.site] : [])].sort(),
          }),
          // Where the form has no list, `repositories` is left alone. It stays null until a list has really been saved.
          ...(list && {
            repositories: [
              ...all.filter((each) => !onThisSite.includes(each)),
              ...withEdits(withEdits(onThisSite, submitted.edits), found),
            ],
          }),
        };
      });
      // The lookup takes a while, so whatever the user changed in the meantime is kept.
      if (list) setTyped((latest) => (latest === submitted.text ? list.rejected.join('\n') : latest));
      setChosenInvolved((latest) => (latest === submitted.involved ? undefined : latest));
      setEdits((latest) => latest.filter((edit) => !submitted.edits.includes(edit)));
      setProblems(list?.problems ?? []);
      if (!list || (list.repositories.length > 0 && !list.problems.length && !list.rejected.length)) onChosen?.();
    } finally {
      setIsSaving(false);
    }
    void actions.scan();
  }

  const renderModeOption = (value: boolean, label: string, hint: string): VNode => (
    <label class="choice">
      <input type="radio" name={id} checked={involved === value} onChange={() => setChosenInvolved(value)} />
      <span>
        <strong>{label}</strong> <span class="hint">{hint}</span>
      </span>
    </label>
  );

  return (
    <form class="scope" onSubmit={save}>
      <div class="choices">
        {renderModeOption(false, TEXT.listed, TEXT.listedHint)}
        {renderModeOption(true, TEXT.involved, involvedHint)}
      </div>
      {hasList && (choices.length > 0 || !suggested) && (
        <fieldset class="ticks">
          <legend>
            {saved.length ? TEXT.listAndSuggestions : TEXT.suggestions}{' '}
            {!saved.length && choices.length > 1 && <LinkButton onClick={tickAll}>{TEXT.tickAll}</LinkButton>}
          </legend>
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
            placeholder={TEXT.placeholder(repositoryExample)}
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
        </div>
      )}
      {problems.length > 0 && <ProblemList problems={problems} />}
      <div class="row">
        <button type="submit" class="button primary" disabled={isSaving}>
          {isSaving ? TEXT.saving : TEXT.save}
        </button>
        <span class="muted">
          {isSaving && typed
            ? TEXT.lookingUp
            : isEdited
              ? TEXT.unsaved
              : !hasScope(site, settings) && TEXT.nothingChosen}
        </span>
      </div>
    </form>
  );
}
