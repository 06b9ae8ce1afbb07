import type { ComponentChildren } from 'preact';
import { newClassicTokenUrl } from '../../lib/addresses/github';
import type { Forge } from '../../lib/model/conversation';

interface Help {
  /** The address field's label, its first value, and what to type there. */
  address: { label: string; initial: string; example: string };
  /** The page on which tokens are made can be filled in by its link. */
  tokenLink: string;
  tokenAdvice(site: string): ComponentChildren;
}

export const SIGN_IN_HELP: Record<Forge, Help> = {
  github: {
    address: {
      label: 'Server',
      initial: 'github.com',
      example: 'github.com, NAME.ghe.com, or the address of your Enterprise Server',
    },
    tokenLink: 'Create a read-only token',
    tokenAdvice: (site) => (
      <>
        The link asks to read pull requests, contents and commit statuses, and an organisation's members; you choose the
        repositories. Such a token covers one owner. For more, add one each, or use a{' '}
        <a href={newClassicTokenUrl(site)} target="_blank" rel="noreferrer">
          classic token
        </a>
        , which cannot be read-only.
      </>
    ),
  },
  'azure-devops': {
    address: {
      label: 'Organisation or collection',
      initial: '',
      example: 'dev.azure.com/NAME, NAME.visualstudio.com, or SERVER/tfs/COLLECTION',
    },
    tokenLink: 'Create a token',
    tokenAdvice: () => 'Make it for this organisation, with the one scope Code (Read).',
  },
  gitlab: {
    address: { label: 'Server', initial: 'gitlab.com', example: 'gitlab.com, or the address of your own server' },
    tokenLink: 'Create a read-only token',
    tokenAdvice: () => 'The link asks for the one scope read_api.',
  },
};
