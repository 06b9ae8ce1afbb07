import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { OptionsActions } from '@/components/options/actions';
import { SETTINGS } from '@/components/options/strings';
import { Confirm } from '@/components/ui/Confirm';
import { DiagnosticsLink } from '@/components/ui/DiagnosticsLink';
import { Notice, ProblemNotice } from '@/components/ui/Notice';
import { TextField } from '@/components/ui/TextField';
import { useDraft, useField } from '@/components/ui/use-draft';
import type { BackedUpAccount } from '@/lib/core/settings/restore-state';
import { SHARED } from '@/lib/core/text/strings';
import type { Account, IdentityQuestion, SignInOutcome, TokenAccess } from '@/lib/core/types/account';
import { FORGE_IDS, type Forge } from '@/lib/core/types/conversation';
import type { Problem } from '@/lib/core/types/problem';
import { userIdsIn } from '@/lib/integrations/forges/accounts/identities';
import { siteName, toSiteAddress } from '@/lib/integrations/forges/common/urls';
import { FORGE_SETUP, FORGES } from '@/lib/integrations/forges/descriptions';
import { FORGE_URLS, isSelfHosted, possibleSites } from '@/lib/integrations/forges/urls';
import { TokenAccessChoice } from './TokenAccessChoice';
import { TokenHelp } from './TokenHelp';

const TEXT = SETTINGS.signIn;

interface Props {
  /** The connected account whose token or sign-in is being replaced. */
  replaces?: Account;
  /** The account of a backup that is being connected again. */
  from?: BackedUpAccount;
  /** The user has come for a token that can reply, so its link is chosen and takes the focus. */
  isForReplying?: boolean;
  actions: OptionsActions;
  onDone(account: Account): void;
  onCancel?: () => void;
}

export function SignInForm(props: Props): VNode {
  const existing = props.replaces ?? props.from;
  const [chosenForge, setChosenForge] = useState<Forge>(existing?.forge ?? FORGE_IDS[0]);
  return (
    <>
      {!existing && (
        <div class="choices forges">
          {FORGE_IDS.map((forge) => (
            <label key={forge} class="choice">
              <input type="radio" name="forge" checked={chosenForge === forge} onChange={() => setChosenForge(forge)} />
              <strong>{FORGES[forge].name}</strong>
            </label>
          ))}
        </div>
      )}
      {/* The key resets the fields, so that a token typed for one forge is never sent to another. */}
      <Fields key={chosenForge} forge={chosenForge} {...props} />
    </>
  );
}

function Fields({ forge, replaces, from, isForReplying, actions, onDone, onCancel }: Props & { forge: Forge }): VNode {
  const existing = replaces ?? from;
  const { signIn: help, parseOrganisation } = FORGE_SETUP[forge];
  const typedAddress = useField(help.address.initial);
  const typedOrganisation = useDraft(existing?.organisation ?? '');
  const token = useField('');
  const [access, setAccess] = useState<TokenAccess>(isForReplying || replaces?.hasWritten ? 'reply' : 'read');
  const followedLink = useRef<TokenAccess | undefined>(undefined);
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    if (!isForReplying) return;
    link.current?.focus({ preventScroll: true });
    // The panel's heading says which site the token is for.
    link.current?.closest('section')?.scrollIntoView();
  }, []);
  const browserSignIn = useDraft(existing?.browserSignIn ?? false);
  // The proxy option is remembered with its host, so that it never carries over to another address.
  const proxiedHost = useDraft(existing?.behindProxy ? new URL(existing.site).host : '');
  const [status, setStatus] = useState<'editing' | 'invalid' | 'checking' | Problem>('editing');
  // Set when the sign-in belongs to another user than the host's other accounts, which the user has to confirm.
  const [question, setQuestion] = useState<IdentityQuestion>();

  // A typed address can be ambiguous. The other sites that it could mean are passed on to `signIn`.
  const [address, ...otherSites] = existing
    ? [toSiteAddress(forge, existing.site, existing.baseUrl)]
    : possibleSites(forge, typedAddress.value);
  const organisation = address && parseOrganisation ? parseOrganisation(typedOrganisation.value, address.site) : null;
  const canHaveProxy = address !== undefined && isSelfHosted(address) && !browserSignIn.value;
  const behindProxy = canHaveProxy && proxiedHost.value === address.host;

  async function connect(confirmedUserIds?: string[]): Promise<void> {
    if (!address || (parseOrganisation && !organisation && typedOrganisation.value.trim())) {
      setStatus('invalid');
      return;
    }
    setStatus('checking');
    const { site } = address;
    const denied: Problem = { cause: 'permission-missing', site, subject: { kind: 'account', name: siteName(site) } };
    const details = {
      ...address,
      organisation,
      token: token.value,
      browserSignIn: browserSignIn.value,
      behindProxy,
      isFromReadOnlyLink: access === 'read' && followedLink.current === 'read' && token.value !== '',
      replaces: replaces?.id,
      confirmedUserIds,
    };
    const outcome: SignInOutcome = (await actions.requestPermission(address))
      ? await actions.signIn(details, otherSites)
      : { problem: denied };
    setStatus(outcome.problem ?? 'editing');
    setQuestion(outcome.question);
    if (outcome.value) onDone(outcome.value);
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        void connect();
      }}
    >
      <div class="row">
        {!existing && (
          <TextField label={help.address.label} value={typedAddress} placeholder={help.address.example} required />
        )}
        {parseOrganisation && (
          <TextField label={TEXT.organisation} value={typedOrganisation} placeholder={TEXT.organisationPlaceholder} />
        )}
      </div>
      {!browserSignIn.value && <TokenAccessChoice forge={forge} access={access} onChange={setAccess} />}
      {!browserSignIn.value && (
        <div class="field">
          <TextField
            label={TEXT.token}
            value={token}
            secret
            required={!replaces || replaces.browserSignIn}
            placeholder={replaces && TEXT.keepToken}
          >
            {address && (
              <a
                ref={link}
                class="button"
                href={FORGE_URLS[forge].newTokenUrl(address, access)}
                target="_blank"
                rel="noreferrer"
                onClick={() => (followedLink.current = access)}
              >
                {TEXT.tokenLinks[access]} ↗
              </a>
            )}
          </TextField>
          <TokenHelp forge={forge} site={address?.site} organisation={organisation} access={access} />
        </div>
      )}
      {FORGES[forge].allowsBrowserSignIn && (
        <label class="checkbox">
          <input
            type="checkbox"
            checked={browserSignIn.value}
            onChange={() => (browserSignIn.value = !browserSignIn.value)}
          />
          <span>
            {TEXT.useBrowser}
            <span class="hint">{TEXT.useBrowserHint}</span>
          </span>
        </label>
      )}
      {canHaveProxy && (
        <label class="checkbox">
          <input
            type="checkbox"
            checked={behindProxy}
            onChange={() => (proxiedHost.value = behindProxy ? '' : address.host)}
          />
          <span>
            {TEXT.behindProxy}
            <span class="hint">{TEXT.behindProxyHint(address.host)}</span>
          </span>
        </label>
      )}
      {status === 'invalid' &&
        (address ? (
          <Notice title={TEXT.notAnOrganisation}>{TEXT.organisationFix}</Notice>
        ) : (
          <Notice title={TEXT.notAnAddress(FORGES[forge].name)}>{TEXT.addressFix(help.address.example)}</Notice>
        ))}
      {typeof status === 'object' && (
        <ProblemNotice problem={status}>
          <DiagnosticsLink />
        </ProblemNotice>
      )}
      <div class="row">
        <button type="submit" class="button primary" disabled={status === 'checking'}>
          {status === 'checking' ? TEXT.checking : TEXT.connect}
        </button>
        {onCancel && (
          <button type="button" class="button" onClick={onCancel}>
            {SHARED.cancel}
          </button>
        )}
      </div>
      {question && address && (
        <Confirm
          question={SETTINGS.identities.question(question, address.host)}
          onConfirm={() => connect(userIdsIn(question))}
          close={() => setQuestion(undefined)}
        />
      )}
    </form>
  );
}
