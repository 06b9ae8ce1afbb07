import type { ComponentChildren } from 'preact';
import type { RemainingSteps } from '@/lib/core/settings/restore-state';
import type { Settings } from '@/lib/core/settings/types';
import type { EncoderStatus } from '@/lib/features/radar/encoder/types';
import type { SecondOpinionJobState } from '@/lib/features/radar/second-opinion/types';
import type { Snapshot } from '@/lib/features/radar/types';
import type { Spending } from '@/lib/integrations/llm/types';
import type { OptionsActions } from './actions';
import type { ChannelsInUse } from './channels/ChannelsPanel';

/** What the settings page reads from the store. */
export interface OptionsState {
  snapshot: Snapshot;
  isScanning: boolean;
  spending: Spending;
  encoder: EncoderStatus;
  secondOpinion: SecondOpinionJobState;
  /** What the user still has to do after restoring a backup, or null if nothing. */
  restoreSteps: RemainingSteps | null;
}

export interface OptionsProps {
  actions: OptionsActions;
  /** The panels of the optional features that are on, which this page does not import. */
  featurePanels(settings: Settings): ComponentChildren;
  channelsInUse(settings: Settings): ChannelsInUse;
}
