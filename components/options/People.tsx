import type { VNode } from 'preact';
import type { Snapshot } from '../../lib/model/records';
import { type Commenter, listCommenters, withCorrection } from '../../lib/report/commenters';
import { LinkButton } from '../shared/LinkButton';
import type { OptionsActions } from './actions';

export function People({ snapshot, change }: { snapshot: Snapshot; change: OptionsActions['changeSettings'] }): VNode {
  const commenters = listCommenters(snapshot);
  const people = commenters.filter(({ treatAs }) => treatAs === 'person');
  const automation = commenters.filter(({ treatAs }) => treatAs === 'automation');
  const correct = (commenter: Commenter | undefined): void => {
    if (commenter) void change((settings) => ({ people: withCorrection(settings.people, commenter) }));
  };

  return (
    <>
      <p class="muted">
        Only people can ask something of you. Apps never count, and neither do ordinary accounts that are named like
        automation.
      </p>
      {automation.length > 0 && (
        <ul class="automation" aria-label="Treated as automation">
          {automation.map((commenter) => (
            <li key={`${commenter.host} ${commenter.id}`} class="row">
              <span class="grow">
                <strong>{commenter.handle}</strong>{' '}
                <span class="muted">
                  is ignored, {commenter.namedLikeAutomation ? 'because of its name' : 'as you chose'}
                </span>
              </span>
              <LinkButton aria-label={`${commenter.handle} is a person`} onClick={() => correct(commenter)}>
                This is a person
              </LinkButton>
            </li>
          ))}
        </ul>
      )}
      <div class="field">
        <label for="automation">Ignore an account as automation</label>
        <select
          id="automation"
          value=""
          disabled={!people.length}
          onChange={({ currentTarget: { value } }) => correct(people.find(({ host, id }) => `${host} ${id}` === value))}
        >
          <option value="">
            {people.length ? 'Choose from those who have commented…' : 'Nobody else has commented yet'}
          </option>
          {people.map(({ host, id, handle }) => (
            <option key={`${host} ${id}`} value={`${host} ${id}`}>
              {handle} ({host})
            </option>
          ))}
        </select>
      </div>
    </>
  );
}
