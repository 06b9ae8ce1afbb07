import * as v from 'valibot';
import { Amount, Instant, listOf, ServerUrl } from '@/lib/core/backup/fields';
import type { BackupSection } from '@/lib/core/backup/types';
import type { Settings } from '@/lib/core/settings/types';
import { distinctBy } from '@/lib/core/utils/distinct';
import { hostKey } from '@/lib/core/utils/keys';
import { SavedRepository } from '@/lib/integrations/forges/backup';
import { SECOND_OPINION } from './strings';

export const secondOpinionBackup: BackupSection<Partial<Pick<Settings, 'secondOpinionCap'>>> = {
  settings: {
    schema: v.object({ secondOpinionCap: v.optional(v.object({ requests: Amount, dollars: Amount })) }),
    // The file holds the repositories under `sending`, to be restored switched off.
    toFile: () => ({ secondOpinion: undefined }),
    // A file must not raise the cap of a second opinion that is already sending from this browser.
    merge: ({ secondOpinion, secondOpinionCap }) => (secondOpinion.length ? { secondOpinionCap } : {}),
  },
  sending: {
    secondOpinion: {
      schema: listOf(v.object({ repository: SavedRepository, server: ServerUrl, since: Instant })),
      read: ({ secondOpinion }) => (secondOpinion.length ? secondOpinion : undefined),
      switchOn(saved, { secondOpinion }, now) {
        const consents = [...secondOpinion, ...saved.map((consent) => ({ ...consent, since: now }))];
        return { secondOpinion: distinctBy(consents, ({ repository }) => hostKey(repository, repository)) };
      },
      describe: (consents) => ({ name: SECOND_OPINION.title, detail: SECOND_OPINION.restored(consents) }),
    },
  },
};
