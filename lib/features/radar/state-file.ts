// Imports and exports `state.json`, which holds the repository list and the ledger of reported items. pr-review-radar
// is another tool with a file of the same name, from which only the repositories can be copied.

import * as v from 'valibot';
import { listOf } from '@/lib/core/backup/fields';
import { ImportError, validate } from '@/lib/core/backup/read-file';
import { YOUR_DATA } from '@/lib/core/backup/strings';
import { mergeUserData } from '@/lib/core/backup/transaction';
import type { Imported } from '@/lib/core/backup/types';
import { database } from '@/lib/core/database/database';
import { withDefaults } from '@/lib/core/settings/store';
import { toExportedRepository } from '@/lib/integrations/forges/accounts/imported-repositories';
import { withRepositories } from '@/lib/integrations/forges/accounts/merge-repositories';
import { NamedRepository, toNamedRepository } from '@/lib/integrations/forges/backup';
import { mergeLedger } from './backup';
import { ItemKey, REPORTED_FIELDS } from './backup-fields';

const LIST_ALREADY_SAVED =
  'It is from pr-review-radar, whose repositories are copied only while no list has been saved. Add them to your list instead.';

const WithRepositories = v.object({ repositories: listOf(NamedRepository) });

const State = v.object({
  ...WithRepositories.entries,
  reported: v.pipe(
    v.unknown(),
    v.check((reported) => !Array.isArray(reported), YOUR_DATA.expected.object),
    v.record(ItemKey, v.object(REPORTED_FIELDS)),
  ),
});

/** pr-review-radar keys `reported` by pull request URL, which is the only difference between its file and ours. */
const ReviewRadarState = v.object({
  reported: v.pipe(v.record(v.pipe(v.string(), v.regex(/^https:\/\/[^|]+$/)), v.unknown()), v.minEntries(1)),
});

/** Imports our own `state.json`, or the repositories of pr-review-radar's. */
export function importStateFile(json: unknown): Promise<Imported> {
  return v.is(ReviewRadarState, json) ? copyFromReviewRadar(json) : importState(json);
}

async function importState(json: unknown): Promise<Imported> {
  const { repositories, reported } = validate(State, json);
  const ledger = Object.entries(reported).map(([key, entry]) => ({ key, ...entry }));
  await mergeUserData({
    settings: ({ settings }) => withRepositories(settings, [], repositories),
    stores: ['ledger'],
    records: (tx) => mergeLedger(tx, ledger),
  });
  return { kind: 'state', repositories: repositories.length, reported: ledger.length, triage: 0 };
}

async function copyFromReviewRadar(json: unknown): Promise<Imported> {
  const { repositories } = validate(WithRepositories, json);
  await mergeUserData({
    settings({ settings }) {
      if (settings.repositories) throw new ImportError(LIST_ALREADY_SAVED);
      return withRepositories(settings, [], repositories);
    },
  });
  return { kind: 'review-radar', repositories: repositories.length, reported: 0, triage: 0 };
}

export async function exportState(): Promise<string> {
  const tx = (await database()).transaction(['settings', 'ledger']);
  const settings = withDefaults(await tx.objectStore('settings').get('settings'));
  const ledger = await tx.objectStore('ledger').getAll();
  const repositories = [...(settings.repositories ?? []).map(toExportedRepository), ...settings.pendingRepositories]
    .map(toNamedRepository)
    .map(({ provider, repository }) => `{"provider": "${provider}", "repository": ${JSON.stringify(repository)}}`);
  const reported = Object.fromEntries(
    ledger.map(({ key, sourceUpdatedAt, contentHash, reportedAt }) => [
      key,
      { sourceUpdatedAt, contentHash, reportedAt },
    ]),
  );
  // The format has its repositories on one line, which `JSON.stringify` cannot do.
  return `{
  "version": 1,
  "repositories": [${repositories.join(', ')}],
  "reported": ${JSON.stringify(reported, null, 2).replaceAll('\n', '\n  ')}
}
`;
}
