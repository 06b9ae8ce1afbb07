import * as v from 'valibot';
import { Amount, ExactText, Instant, openEnum, optionalList, TrimmedText } from '@/lib/core/backup/fields';
import { byKey, mergeRecords, preferNewer } from '@/lib/core/backup/transaction';
import type { BackupSection } from '@/lib/core/backup/types';
import type { Settings } from '@/lib/core/settings/types';
import { PULL_REF_FIELDS } from '@/lib/integrations/forges/backup';
import { USAGE_FIELDS } from '@/lib/integrations/llm/backup';
import { TrackerNameSchema } from '@/lib/integrations/trackers/backup';
import type { ExcludedFile } from './diff-types';
import type { DiffReview, ImpactCase, ReviewStepPayload } from './types';

const Strings = v.array(ExactText);

const FINDING_FIELDS = {
  id: TrimmedText,
  severity: v.picklist(['high', 'medium', 'low']),
  file: ExactText,
  line: v.nullable(v.number()),
  criterion: v.nullable(ExactText),
  problem: ExactText,
  requiredChange: ExactText,
  affectedSubtasks: Strings,
};

const Activity = v.variant('did', [
  v.object({ did: v.picklist(['config', 'handoff']) }),
  v.object({ did: v.literal('tracker'), tracker: TrackerNameSchema }),
  v.object({ did: v.literal('parent'), issue: ExactText }),
  v.object({
    did: v.literal('artifact'),
    artifact: ExactText,
    sections: Strings,
    because: v.picklist(['hash', 'handoff', 'model']),
  }),
  v.object({ did: v.literal('diff'), files: Amount }),
  v.object({ did: v.literal('model'), part: Amount, parts: Amount, round: Amount }),
  v.object({ did: v.literal('lines'), file: ExactText, from: v.number(), to: v.number() }),
]);

const Artifact = v.object({
  artifact: ExactText,
  hash: ExactText,
  last_modified: ExactText,
  summary: ExactText,
  wasRead: v.boolean(),
});

const SavedReview: v.GenericSchema<unknown, DiffReview> = v.looseObject({
  key: TrimmedText,
  id: TrimmedText,
  at: Instant,
  pull: v.looseObject({ ...PULL_REF_FIELDS, title: ExactText }),
  commit: TrimmedText,
  files: Strings,
  leftOut: v.array(v.looseObject({ file: ExactText, reason: openEnum<ExcludedFile['reason']>() })),
  parent: v.nullable(
    v.looseObject({
      tracker: TrackerNameSchema,
      id: ExactText,
      title: ExactText,
      status: ExactText,
      artifacts: v.array(Artifact),
    }),
  ),
  earlier: v.array(v.looseObject(FINDING_FIELDS)),
  lastNumber: Amount,
  actions: v.array(Activity),
  model: ExactText,
  usage: v.object(USAGE_FIELDS),
  summary: ExactText,
  score: v.nullable(v.number()),
  evidence: v.object({ behaviours: Strings, surfaces: Strings, criteria: Strings }),
  findings: v.array(v.looseObject({ ...FINDING_FIELDS, standing: v.picklist(['kept', 'dropped', 'set-aside']) })),
  closed: v.array(v.looseObject({ id: TrimmedText, problem: ExactText, reason: ExactText })),
  blockers: v.array(v.looseObject({ blocker: ExactText, owner: ExactText, nextAction: ExactText })),
  impact: v.array(v.looseObject({ case: openEnum<ImpactCase>(), reason: ExactText })),
  sections: Strings,
});

export const reviewBackup: BackupSection<
  Partial<Pick<Settings, 'reviewOn' | 'reviewButton'>>,
  { reviews: DiffReview[] }
> = {
  settings: {
    schema: v.object({ reviewOn: v.optional(v.boolean()), reviewButton: v.optional(v.boolean()) }),
    merge(current, saved, { reviews, agents, settings: { trackers } }) {
      // A backup from before the switch existed turns it on if it shows any use of reviews.
      const isUsed = [saved.reviewButton, reviews.length, ...Object.values({ ...trackers, ...agents })].some(Boolean);
      return { reviewOn: current.reviewOn || (saved.reviewOn ?? isUsed) };
    },
  },
  records: {
    schema: v.object({ reviews: optionalList(SavedReview) }),
    stores: ['reviews'],
    read: async (tx) => ({ reviews: await tx.objectStore('reviews').getAll() }),
    merge: (tx, { reviews }) => mergeRecords(tx.objectStore('reviews'), reviews, byKey, preferNewer),
  },
  payloads: [
    v.looseObject({
      kind: v.literal('review'),
      pull: TrimmedText,
      review: TrimmedText,
      step: openEnum<ReviewStepPayload['step']>(),
    }),
  ],
};
