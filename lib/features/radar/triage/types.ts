import type { Instant } from '@/lib/core/types/conversation';

/**
 * The ways in which the user can hide a request, in the order of their buttons. These values are stored and backed up.
 * The type checker requires a row for each in components/radar/triage-actions.ts.
 */
export const TRIAGE_KINDS = ['done', 'snoozed', 'not-for-me', 'muted'] as const;
export type TriageKind = (typeof TRIAGE_KINDS)[number];

/**
 * What the user can record about an item besides hiding it: that a doubtful comment does await them, or that they have
 * seen an answer. Each has a key of its own, so that it outlasts a snooze of its item.
 */
export const MARK_KINDS = ['confirmed', 'seen'] as const;
export type MarkKind = (typeof MARK_KINDS)[number];

/** What a decision is about. A review request has no comment, and so no hashes. */
export interface TriageTarget {
  key: string;
  contentHash?: string;
  wordingHash?: string;
}

/** What the user decided about an item, which holds until its wording changes. */
type ItemDecision = TriageTarget & { at: Instant } & (
    | { kind: Exclude<TriageKind, 'snoozed' | 'muted'> }
    | { kind: 'snoozed'; until: Instant }
  );

export type Mark = TriageTarget & { kind: MarkKind; at: Instant };

/** A mute hides everything on a pull request, now and later. */
export interface Mute {
  /** What the keys of the pull request's items start with: `FORGE|URL|`. */
  key: string;
  kind: 'muted';
  at: Instant;
}

/** One decision by the user to hide an item or a whole pull request. */
export type TriageDecision = ItemDecision | Mute;

/** What the `triage` store holds. */
export type TriageRecord = TriageDecision | Mark;

/** For each key, the record to store, or undefined to delete the stored one. */
export type TriageChange = [key: string, record: TriageRecord | undefined][];
