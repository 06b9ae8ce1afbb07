// Registers the features and integrations with backup, import and erasing.
import { createBackup, importJsonFile } from '@/lib/core/backup/backup-file';
import { eraseWhenIdle } from '@/lib/core/backup/erase-data';
import { deleteFinishedSteps, readRemainingSteps, switchOnSending } from '@/lib/core/backup/finish-restoring';
import type { BackupSection, ImportOutcome } from '@/lib/core/backup/types';
import type { Job } from '@/lib/core/locks';
import { outboxBackup } from '@/lib/core/outbox/backup';
import type { RemainingSteps, SendingSettings } from '@/lib/core/settings/restore-state';
import type { Setup } from '@/lib/core/settings/types';
import { reviewBackup } from '@/lib/features/ai-review/backup';
import { backlogBackup } from '@/lib/features/backlog/backup';
import { debtBackup } from '@/lib/features/debt/backup';
import { radarBackup } from '@/lib/features/radar/backup';
import { ReportedItemSchema } from '@/lib/features/radar/backup-fields';
import { secondOpinionBackup } from '@/lib/features/radar/second-opinion/backup';
import { importStateFile } from '@/lib/features/radar/state-file';
import { channelsBackup } from '@/lib/integrations/channels/backup';
import { forgesBackup } from '@/lib/integrations/forges/backup';
import { llmBackup } from '@/lib/integrations/llm/backup';
import { trackersBackup } from '@/lib/integrations/trackers/backup';

const OPTIONAL_FEATURES: BackupSection[] = [backlogBackup, debtBackup, reviewBackup];

/** The jobs whose locks erasing waits for. */
const JOBS: Job[] = ['backlog', 'debt', 'replies'];

/** The order of the sections is the order of the fields in the file. */
export const SECTIONS: BackupSection[] = [
  forgesBackup,
  radarBackup,
  outboxBackup([radarBackup, ...OPTIONAL_FEATURES], ReportedItemSchema),
  ...OPTIONAL_FEATURES,
  channelsBackup,
  llmBackup,
  secondOpinionBackup,
  trackersBackup,
];

export const exportBackup = (): Promise<string> => createBackup(SECTIONS);
export const importFile = (file: Blob): Promise<ImportOutcome> => importJsonFile(SECTIONS, file, importStateFile);
/** Reads what the user still has to do after restoring a backup, such as connecting its accounts again. */
export const readRestoreSteps = (setup: Setup): Promise<RemainingSteps | null> => readRemainingSteps(SECTIONS, setup);
export const switchOn = (kind: keyof SendingSettings): Promise<void> => switchOnSending(SECTIONS, kind);
/** Removes from that list the steps that the user has done. */
export const pruneRestoreSteps = (): Promise<void> => deleteFinishedSteps(SECTIONS);
export const eraseEverything = (): Promise<void> => eraseWhenIdle(JOBS);
