import type { LogEntry } from '@/lib/core/log/types';
import type { Instant } from '@/lib/core/types/conversation';
import type { EncoderStatus } from '@/lib/features/radar/encoder/types';
import type { SecondOpinionJobState } from '@/lib/features/radar/second-opinion/types';
import type { Snapshot } from '@/lib/features/radar/types';
import type { CheckLine } from '@/lib/integrations/forges/accounts/check-types';

/** The input for a bug report. It holds private data, so `formatDiagnostics` picks what may be shown. */
export interface Diagnostics {
  at: Instant;
  versions: Record<'extension' | 'engine' | 'encoder' | 'database' | 'browser', string>;
  /** Null if the database will not open. */
  snapshot: Snapshot | null;
  /** Null if the database will not open. */
  encoder: EncoderStatus | null;
  /** Null if the database will not open. */
  secondOpinion: SecondOpinionJobState | null;
  /** The result of each account's check by account id, added as each check ends. */
  checks: Record<string, CheckLine[]>;
  /** Null if the log cannot be read. */
  log: LogEntry[] | null;
}
