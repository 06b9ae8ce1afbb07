// Asks the engine, with the encoder, what awaits the viewer. Tests that depend on how wording is read use these.
import { it as always } from 'vitest';
import { judge } from '@/lib/features/radar/engine/judge';
import { withEncoder } from '@/tools/cases/classifiers';
import { contextOf, pullWith, VIEWER } from './conversation';

// The global set-up turns the encoder off where it cannot be built.
export const hasEncoder = process.env.RADAR_ENCODER !== 'off';
export const NEEDS_ENCODER = 'needs the base model';
export const it = always.skipIf(!hasEncoder);

const loaded = { judging: null };

/** Runs some of the engine with the encoder, which is loaded once for all tests. */
export async function byEncoder(work) {
  loaded.judging ??= withEncoder();
  return (await loaded.judging)(work);
}

/** Open and closed, without those in doubt. */
export async function requestsOf(pull, people = [], viewer = [VIEWER]) {
  const { requests } = await byEncoder((classifier) => judge(pull, contextOf(viewer, people), classifier));
  return requests.filter(({ doubt }) => !doubt);
}

export const requestsIn = (comments, options) => requestsOf(pullWith(comments, options));

/** The numbers of the comments that await the viewer. */
export async function awaiting(comments, options) {
  const requests = await requestsIn(comments, options);
  return requests.filter(({ closure }) => !closure).map(({ commentId }) => Number(commentId.split('|')[1]));
}
