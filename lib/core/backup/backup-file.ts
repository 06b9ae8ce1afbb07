// The backup file, version 1. Features and integrations supply its fields as sections, in the order of the file.
import * as v from 'valibot';
import type { RestoreState } from '@/lib/core/settings/restore-state';
import type { Settings } from '@/lib/core/settings/types';
import { joinRestored, listConnections, sendingSchema, withoutFinished } from './finish-restoring';
import { ImportError, readJson, validate } from './read-file';
import { YOUR_DATA } from './strings';
import { mergeUserData, readUserData, storesOf } from './transaction';
import type { BackupSection, Imported, ImportOutcome } from './types';

const FORMAT = 'pr-feedback-radar-backup';
const VERSION = 1;

/** The file holds all the user's data except secrets and the cache. */
export async function createBackup(sections: BackupSection[]): Promise<string> {
  const { settings, accounts, records } = await readUserData(sections);
  const backup = {
    format: FORMAT,
    version: VERSION,
    // `JSON.stringify` leaves out the settings that are undefined.
    settings: {
      ...settings,
      restored: undefined,
      ...mergeParts(sections, (each) => each.settings?.toFile?.(settings)),
    },
    ...listConnections(sections, { settings, accounts }),
    ...records,
  };
  return `${JSON.stringify(backup, null, 2)}\n`;
}

/**
 * Imports a file whole or not at all. A file without a `format`, such as `state.json`, is handed to `importOther`. An
 * `ImportError` is returned as a refusal, and any other error is thrown.
 */
export async function importJsonFile(
  sections: BackupSection[],
  file: Blob,
  importOther: (json: unknown) => Promise<Imported>,
): Promise<ImportOutcome> {
  try {
    const json = await readJson(file);
    if (!v.is(v.looseObject({ version: v.unknown() }), json)) throw new ImportError(YOUR_DATA.refusals.notOurs);
    // The version is checked first, because a newer file can have any shape.
    if (typeof json.version === 'number' && json.version > VERSION)
      throw new ImportError(YOUR_DATA.refusals.newer(json.version));
    validate(v.object({ version: v.literal(VERSION) }), json);
    return { imported: await ('format' in json ? restoreBackup(sections, json) : importOther(json)) };
  } catch (error) {
    if (error instanceof ImportError) return { refusal: error.message };
    throw error;
  }
}

async function restoreBackup(sections: BackupSection[], json: unknown): Promise<Imported> {
  const schema: v.GenericSchema = v.object({
    format: v.literal(FORMAT),
    settings: v.object(mergeParts(sections, ({ settings }) => settings?.schema.entries)),
    ...mergeParts(sections, ({ connections }) => connections?.entries),
    sending: v.optional(sendingSchema(sections), {}),
    ...mergeParts(sections, ({ records }) => records?.schema.entries),
  });
  const backup = validate(schema, json) as RestoreState & { settings: Partial<Settings> };
  await mergeUserData({
    settings({ settings: current, accounts }) {
      const merged = {
        ...current,
        ...backup.settings,
        ...mergeParts(sections, ({ settings }) => settings?.merge?.(current, backup.settings, backup)),
      };
      // The merge can switch off sending that was set up in this browser. That sending is listed for the user to switch
      // on again, along with the backup's.
      const toReconnect = joinRestored(listConnections(sections, { settings: current, accounts: [] }), backup);
      return { ...merged, restored: withoutFinished(sections, toReconnect, { settings: merged, accounts }) };
    },
    stores: storesOf(sections),
    records: (tx) => Promise.all(sections.map(({ records }) => records?.merge(tx, backup))),
  });
  const counts = mergeParts(sections, (section) => section.count?.(backup.settings, backup));
  return { kind: 'backup', repositories: 0, reported: 0, triage: 0, ...counts };
}

/** Joins the objects that the sections give into one. */
function mergeParts<Part extends object>(
  sections: BackupSection[],
  partOf: (section: BackupSection) => Part | undefined,
): Part {
  return Object.assign({}, ...sections.map(partOf));
}
