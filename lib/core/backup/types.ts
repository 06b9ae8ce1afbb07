import type { IDBPTransaction, StoreNames } from 'idb';
import type * as v from 'valibot';
import type { Schema } from '@/lib/core/database/schema';
import type { SendPayload } from '@/lib/core/outbox/types';
import type { RemainingSteps, RestoreState, SendingSettings } from '@/lib/core/settings/restore-state';
import type { Settings } from '@/lib/core/settings/types';
import type { Instant } from '@/lib/core/types/conversation';

/** The kind of file that was imported, and how much it held. */
export interface Imported {
  /** `state` is this extension's `state.json`, and `review-radar` that of the separate tool pr-review-radar. */
  kind: 'state' | 'review-radar' | 'backup';
  repositories: number;
  /** The number of items that are marked as already reported to the user. */
  reported: number;
  /** The number of triage decisions. */
  triage: number;
}

/** A `refusal` tells the user why the file was not imported. */
export type ImportOutcome = { imported: Imported; refusal?: undefined } | { imported?: undefined; refusal: string };

export type ReadTransaction = IDBPTransaction<Schema, StoreNames<Schema>[], 'readonly'>;
export type MergeTransaction = IDBPTransaction<Schema, StoreNames<Schema>[], 'readwrite'>;

/** A `v.object` schema. The entries of every section's schemas together make the schema of the file. */
export type ObjectSchema<Output> = v.GenericSchema<unknown, Output> & { entries: v.ObjectEntries };

/** The schema of one kind of outbox record's `about` field. */
export type PayloadSchema = v.GenericSchema<unknown, SendPayload> & v.VariantOptions<'kind'>[number];

/**
 * The part of a backup that one feature or integration owns. A field that is added to a schema must be optional, so
 * that earlier backups still open.
 */
export interface BackupSection<SavedSettings = object, Records = object> {
  /** Fields of the file's `settings`. By default a setting is exported as it is, and restored by overwriting. */
  settings?: {
    schema: ObjectSchema<SavedSettings>;
    /** Returns the settings that the file holds in another form, and `undefined` for those that it leaves out. */
    toFile?(settings: Settings): Partial<Record<keyof Settings, unknown>>;
    /**
     * Returns the settings that are combined with the current ones instead of overwriting them. `file` is the whole
     * backup, for a setting that an earlier backup lacks and that follows from what else it holds.
     */
    merge?(
      current: Settings,
      saved: SavedSettings,
      file: Records & RestoreState & { settings: Partial<Settings> },
    ): Partial<Settings>;
  };
  /** Top-level fields of the file. Both functions run inside the one transaction of an export or a restore. */
  records?: {
    schema: ObjectSchema<Records>;
    stores: StoreNames<Schema>[];
    read(tx: ReadTransaction): Promise<Records>;
    merge(tx: MergeTransaction, saved: Records): Promise<unknown>;
  };
  /** The section's share of the figures that are shown after a restore. */
  count?(settings: SavedSettings, records: Records): Partial<Imported>;
  /** The kinds of outbox record that the feature sends. */
  payloads?: PayloadSchema[];
  /** Top-level fields that only name what was connected, because a backup holds no secrets. */
  connections?: ObjectSchema<Partial<RestoreState>>;
  /** Lists the restored settings that cannot be used until the user enters their secrets again. */
  findMissingSecrets?(settings: Settings, secretIds: string[]): Partial<RemainingSteps>;
  /** Fields of the file's `sending`. */
  sending?: { [Kind in keyof SendingSettings]?: AutomaticSending<NonNullable<SendingSettings[Kind]>> };
}

/** Settings that make a feature send by itself. A restore leaves them off, since another browser may still send. */
export interface AutomaticSending<Value = unknown> {
  schema: v.GenericSchema<unknown, Value>;
  /** Returns `undefined` while this kind of sending is off. */
  read(settings: Settings): Value | undefined;
  switchOn(saved: Value, settings: Settings, now: Instant): Partial<Settings>;
  describe(saved: Value): { name: string; detail: string };
}
