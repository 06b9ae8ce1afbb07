import * as v from 'valibot';
import { distinctBy } from '../common/distinct';
import type { Settings } from '../model/settings';
import type { Imported } from '../model/transfer';
import { mergeUserData, readUserData } from '../store/user-data';
import { TRANSFER } from '../text/transfer';
import { BackedUpBacklog, backlogToBackUp, mergedBacklog } from './backlog';
import { ForgeName, Hash, ItemKey, listOf, NamedRepository, REPORTED, Text, TimeOfDay, toNamed } from './fields';
import { check } from './read-file';
import { withRepositories } from './repositories';

const { expected } = TRANSFER;

const BACKUP_FORMAT = 'pr-feedback-radar-backup';

/** Channels, trackers, agents and the model are of no use without their secrets, nor a schedule without channels. */
type Unsaved = 'channels' | 'digest' | 'model' | 'automaticDebt' | 'trackers' | 'agents';
type Buttons = 'debtButton' | 'reviewButton';
type BackedUp = Omit<Settings, Unsaved | Buttons | 'backlog'> &
  Partial<Pick<Settings, Buttons>> & { backlog?: BackedUpBacklog };

const Address = v.pipe(Text, v.startsWith('https://', expected.address), v.url(expected.address));
const Instant = v.pipe(
  v.number(expected.instant),
  v.minValue(0, expected.instant),
  v.maxValue(8.64e15, expected.instant),
);

const SavedRepository = v.object({
  forge: ForgeName,
  host: Text,
  site: Address,
  id: Text,
  projectId: v.optional(Text),
  name: Text,
  url: Address,
});

const Team = v.object({
  id: Text,
  handle: Text,
  mention: Text,
  name: v.nullable(Text),
  kind: v.picklist(['person', 'team', 'other']),
});

/** The type makes the compiler ask for each new setting. Give that one a default, so that earlier backups still open. */
const BackedUpSettings: v.GenericSchema<unknown, BackedUp> = v.object({
  involved: listOf(Address),
  repositories: v.nullable(listOf(SavedRepository)),
  pendingRepositories: listOf(NamedRepository),
  doneWithout: listOf(v.object({ site: Address, name: Text })),
  windowDays: v.nullable(v.picklist([7, 14, 30])),
  scanMinutes: v.pipe(
    v.number(expected.minutes),
    v.check((minutes) => Number.isInteger(minutes) && minutes >= 1 && minutes <= 30, expected.minutes),
  ),
  people: listOf(v.object({ host: Text, id: Text, handle: Text, treatAs: v.picklist(['person', 'automation']) })),
  nicknames: listOf(v.pipe(Text, v.regex(/^(?=.*\p{L}).{2,40}$/u, expected.nickname))),
  teams: listOf(v.object({ host: Text, team: Team })),
  alerts: v.boolean(),
  quietHours: v.nullable(v.object({ from: TimeOfDay, to: TimeOfDay })),
  debtButton: v.optional(v.boolean()),
  reviewButton: v.optional(v.boolean()),
  backlog: v.optional(BackedUpBacklog),
});

const ITEM = { key: ItemKey, contentHash: Hash, wordingHash: Hash, at: Instant };
const MuteKey = v.pipe(Text, v.regex(/^[a-z-]+\|https:\/\/[^|]+\|$/, expected.muteKey));

const Backup = v.object({
  format: v.literal(BACKUP_FORMAT),
  settings: BackedUpSettings,
  triage: v.array(
    v.variant('kind', [
      v.object({ ...ITEM, kind: v.picklist(['done', 'not-for-me']) }),
      v.object({ ...ITEM, kind: v.literal('snoozed'), until: Instant }),
      v.object({ key: MuteKey, kind: v.literal('muted'), at: Instant }),
    ]),
  ),
  ledger: v.array(v.object({ key: ItemKey, ...REPORTED, wordingHash: v.optional(Hash) })),
});

export async function exportBackup(): Promise<string> {
  const { settings: all, triage, ledger } = await readUserData();
  const { channels: _channels, digest: _digest, model: _model, automaticDebt: _automatic, ...rest } = all;
  const { trackers: _trackers, agents: _agents, ...kept } = rest;
  const settings = {
    ...kept,
    backlog: backlogToBackUp(kept.backlog),
    pendingRepositories: kept.pendingRepositories.map(toNamed),
  };
  return `${JSON.stringify({ format: BACKUP_FORMAT, version: 1, settings, triage, ledger }, null, 2)}\n`;
}

/** Lists are joined. A setting that has one value takes the backup's. */
function merged(current: Settings, saved: BackedUp): Partial<Settings> {
  const { repositories, pendingRepositories } = saved;
  return {
    ...saved,
    backlog: mergedBacklog(current.backlog, saved.backlog),
    ...(repositories || pendingRepositories.length
      ? withRepositories(current, repositories ?? [], pendingRepositories)
      : { repositories: current.repositories, pendingRepositories: current.pendingRepositories }),
    involved: distinctBy([...current.involved, ...saved.involved], (site) => site).sort(),
    doneWithout: distinctBy([...current.doneWithout, ...saved.doneWithout], ({ site, name }) => `${site} ${name}`),
    people: distinctBy([...current.people, ...saved.people], ({ host, id }) => `${host} ${id}`),
    nicknames: distinctBy([...current.nicknames, ...saved.nicknames], (name) => name.toLowerCase()),
    teams: distinctBy([...current.teams, ...saved.teams], ({ host, team }) => `${host} ${team.id}`),
  };
}

export async function restoreBackup(json: unknown): Promise<Imported> {
  const { settings, triage, ledger } = check(Backup, json);
  await mergeUserData({ settings: (current) => merged(current, settings), ledger, triage });
  const repositories = (settings.repositories?.length ?? 0) + settings.pendingRepositories.length;
  return { kind: 'backup', repositories, reported: ledger.length, triage: triage.length };
}
