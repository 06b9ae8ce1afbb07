import * as v from 'valibot';
import { Amount, ExactText, Instant, listOf, optionalList, TrimmedText } from '@/lib/core/backup/fields';
import { countRepositories } from '@/lib/core/backup/strings';
import { byKey, mergeRecords, preferNewer } from '@/lib/core/backup/transaction';
import type { BackupSection } from '@/lib/core/backup/types';
import type { Settings } from '@/lib/core/settings/types';
import { distinctBy } from '@/lib/core/utils/distinct';
import { hostKey } from '@/lib/core/utils/keys';
import { PULL_REF_FIELDS, SavedRepository } from '@/lib/integrations/forges/backup';
import { switchDebt } from './switch';
import type { DebtRecord, StoredExplanation } from './types';

const SavedDebt: v.GenericSchema<unknown, DebtRecord> = v.looseObject({
  key: TrimmedText,
  pull: v.looseObject(PULL_REF_FIELDS),
  attempt: v.optional(v.looseObject({ at: Instant, count: Amount, unfinished: v.boolean() })),
});

const SavedExplanation = v.object({
  key: TrimmedText,
  at: Instant,
  problem: ExactText,
  impact: ExactText,
  fix: ExactText,
  code: ExactText,
});

interface Records {
  debt: DebtRecord[];
  explanations: StoredExplanation[];
}

export const debtBackup: BackupSection<Partial<Pick<Settings, 'debtOn' | 'debtButton'>>, Records> = {
  settings: {
    schema: v.object({ debtOn: v.optional(v.boolean()), debtButton: v.optional(v.boolean()) }),
    // The file holds automatic checks under `sending`.
    toFile: () => ({ automaticDebt: undefined }),
    merge(current, saved, { debt, explanations, sending }) {
      // A backup from before the switch existed turns it on if it shows any use of debt checks.
      const wasOn =
        saved.debtOn ?? Boolean(saved.debtButton || sending.debtChecks || debt.length || explanations.length);
      // Turning the tool back on must not start the automatic checks that were once set up in this browser.
      return wasOn && !current.debtOn ? { debtOn: true, automaticDebt: [] } : { debtOn: current.debtOn };
    },
  },
  records: {
    schema: v.object({ debt: optionalList(SavedDebt), explanations: optionalList(SavedExplanation) }),
    stores: ['debt', 'explanations'],
    read: async (tx) => ({
      debt: await tx.objectStore('debt').getAll(),
      explanations: await tx.objectStore('explanations').getAll(),
    }),
    merge: (tx, { debt, explanations }) =>
      Promise.all([
        mergeRecords(tx.objectStore('debt'), debt, byKey),
        mergeRecords(tx.objectStore('explanations'), explanations, byKey, preferNewer),
      ]),
  },
  payloads: [v.looseObject({ kind: v.literal('debt'), pull: TrimmedText })],
  sending: {
    debtChecks: {
      schema: listOf(v.object({ repository: SavedRepository, since: Instant, explain: v.boolean() })),
      read: ({ automaticDebt }) => (automaticDebt.length > 0 ? automaticDebt : undefined),
      switchOn(saved, settings, now) {
        // Pull requests that are already open are left alone until their next push, as when checks are first turned on.
        const { automaticDebt } = switchDebt(true, settings, now);
        const checks = [...automaticDebt, ...saved.map((check) => ({ ...check, since: now }))];
        return { debtOn: true, automaticDebt: distinctBy(checks, ({ repository }) => hostKey(repository, repository)) };
      },
      describe: (checks) => ({ name: 'Automatic debt checks', detail: `In ${countRepositories(checks.length)}` }),
    },
  },
};
