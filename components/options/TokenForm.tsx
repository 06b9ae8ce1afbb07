import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { GITHUB, newClassicTokenUrl, newTokenUrl, parseOrganisation } from '../../lib/addresses/github';
import type { Account } from '../../lib/model/account';
import type { Problem } from '../../lib/model/problem';
import { Notice, ProblemNotice } from '../shared/Notice';
import type { OptionsActions } from './actions';

interface Props {
  replaces: Account | undefined;
  signIn: OptionsActions['signIn'];
  onClose(): void;
}

export function TokenForm({ replaces, signIn, onClose }: Props): VNode {
  const typedOrganisation = useSignal(replaces?.organisation ?? '');
  const token = useSignal('');
  const checking = useSignal(false);
  const problem = useSignal<Problem | undefined>(undefined);
  const organisation = parseOrganisation(typedOrganisation.value);
  const misspelt = organisation === null && typedOrganisation.value.trim() !== '';

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    checking.value = true;
    problem.value = undefined;
    problem.value = (await signIn(token.value, organisation)).problem;
    checking.value = false;
    if (!problem.value) onClose();
  }

  return (
    <form onSubmit={submit}>
      <div class="field">
        <label for="organisation">Organisation</label>
        <div class="row">
          <input
            id="organisation"
            class="grow"
            placeholder="Leave empty for your own repositories"
            spellcheck={false}
            value={typedOrganisation.value}
            onInput={({ currentTarget }) => (typedOrganisation.value = currentTarget.value)}
          />
          <a class="button" href={newTokenUrl(GITHUB, organisation)} target="_blank" rel="noreferrer">
            Create a read-only token ↗
          </a>
        </div>
        {misspelt && (
          <Notice title="That is not an organisation's name.">Type it as it stands in its URL, without spaces.</Notice>
        )}
        <p class="hint">
          On GitHub, choose the repositories. The link asks to read pull requests, contents and commit statuses, and an
          organisation's members. Such a token covers one owner; for several, use a{' '}
          <a href={newClassicTokenUrl(GITHUB)} target="_blank" rel="noreferrer">
            classic token
          </a>
          , which GitHub cannot make read-only.
        </p>
      </div>
      <div class="field">
        <label for="token">Token</label>
        <div class="row">
          <input
            id="token"
            class="grow"
            type="password"
            placeholder="github_pat_…"
            autocomplete="off"
            required
            value={token.value}
            onInput={({ currentTarget }) => (token.value = currentTarget.value)}
          />
          <button type="submit" class="button primary" disabled={checking.value || misspelt}>
            {checking.value ? 'Checking…' : 'Connect'}
          </button>
          {replaces && (
            <button type="button" class="button" onClick={onClose}>
              Cancel
            </button>
          )}
        </div>
      </div>
      {problem.value && <ProblemNotice problem={problem.value} />}
    </form>
  );
}
