import type { VNode } from 'preact';
import { SETTINGS } from '@/components/options/strings';
import type { TokenAccess } from '@/lib/core/types/account';
import type { Forge } from '@/lib/core/types/conversation';
import { FORGE_SETUP } from '@/lib/integrations/forges/descriptions';

interface Props {
  forge: Forge;
  /** Undefined until the user has typed a valid address. */
  site: string | undefined;
  organisation: string | null;
  access: TokenAccess;
}

/** Says what to choose on the forge's form for a new token. */
export function TokenHelp({ forge, site, organisation, access }: Props): VNode {
  const help = FORGE_SETUP[forge].signIn;
  return (
    <>
      {help.tokenSteps && (
        <ol class="hint token-steps" aria-label={help.tokenSteps.label}>
          {help.tokenSteps.steps(organisation, access).map(({ field, choice }) => (
            <li key={field}>
              <strong>{field}:</strong> {choice}
            </li>
          ))}
        </ol>
      )}
      <p class="hint">
        {help.tokenAdvice(access)}
        {!site && ` ${SETTINGS.signIn.linkNeedsAddress}`}
        {help.otherToken && (
          <>
            {' '}
            {help.otherToken.before}{' '}
            <a href={help.otherToken.url(site ?? '')} target="_blank" rel="noreferrer">
              {help.otherToken.link}
            </a>
            {help.otherToken.after}
          </>
        )}
      </p>
    </>
  );
}
