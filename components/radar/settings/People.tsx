import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { LinkButton } from '@/components/ui/LinkButton';
import { type Commenter, listCommenters, withCorrection } from '@/lib/features/radar/report/commenters';
import type { SettingsProps } from './props';
import { RADAR_SETTINGS } from './strings';

const TEXT = RADAR_SETTINGS.people;

function describeTreatment({ isChosen, signs }: Commenter): string {
  if (isChosen) return TEXT.ignoredByChoice;
  if (!signs.includes('template')) return TEXT.byName;
  return signs.includes('name') ? TEXT.byNameAndTemplate : TEXT.byTemplate;
}

export function People({ snapshot, changeSettings }: SettingsProps): VNode {
  const commenters = listCommenters(snapshot);
  const people = commenters.filter(({ treatAs }) => treatAs === 'person');
  const automation = commenters.filter(({ treatAs }) => treatAs === 'automation');
  const [choice, setChoice] = useState('');
  const chosen = people.find(({ host, id }) => `${host} ${id}` === choice);
  const reclassify = (commenter: Commenter | undefined, treatAs: Commenter['treatAs']): void => {
    if (commenter) void changeSettings((settings) => ({ people: withCorrection(settings.people, commenter, treatAs) }));
  };

  return (
    <>
      <p class="muted">{TEXT.intro}</p>
      {automation.length > 0 && (
        <ul class="automation" aria-label={TEXT.listLabel}>
          {automation.map((commenter) => (
            <li key={`${commenter.host} ${commenter.id}`} class="row">
              <span class="grow">
                <strong>{commenter.handle}</strong> <span class="muted">{describeTreatment(commenter)}</span>
              </span>
              {!commenter.isChosen && (
                <LinkButton
                  aria-label={TEXT.markAsAutomationLabel(commenter.handle)}
                  onClick={() => reclassify(commenter, 'automation')}
                >
                  {TEXT.markAsAutomation}
                </LinkButton>
              )}
              <LinkButton
                aria-label={TEXT.markAsPersonLabel(commenter.handle)}
                onClick={() => reclassify(commenter, 'person')}
              >
                {TEXT.markAsPerson}
              </LinkButton>
            </li>
          ))}
        </ul>
      )}
      <form
        class="field"
        onSubmit={(event) => {
          event.preventDefault();
          reclassify(chosen, 'automation');
          setChoice('');
          event.currentTarget.querySelector('select')?.focus();
        }}
      >
        <label for="automation">{TEXT.ignore}</label>
        <div class="row">
          <select
            class="grow"
            id="automation"
            value={chosen ? choice : ''}
            disabled={!people.length}
            onChange={({ currentTarget: { value } }) => setChoice(value)}
          >
            <option value="">{people.length ? TEXT.choose : TEXT.nobody}</option>
            {people.map(({ host, id, handle }) => (
              <option key={`${host} ${id}`} value={`${host} ${id}`}>
                {handle} ({host})
              </option>
            ))}
          </select>
          <button type="submit" class="button" disabled={!chosen}>
            {TEXT.confirmIgnore}
          </button>
        </div>
      </form>
    </>
  );
}
