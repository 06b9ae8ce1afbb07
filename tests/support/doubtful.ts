// Wordings that the n-gram model is in doubt about, as a colleague's top-level comment on the viewer's pull request.
// They are searched for, so that no test depends on what one set of weights makes of one wording.
import { readDiscussion } from '@/lib/features/radar/engine/discussion';
import { decisionsIn } from '@/lib/features/radar/engine/judge';
import { NGRAM } from '@/tools/cases/classifiers';
import { pullWith, top, VIEWER } from './conversation';

// No opening is a courtesy, which an excerpt would leave out.
const OPENINGS = ['', 'Nit: ', 'FYI: ', 'Just a thought: ', 'Minor: ', 'For later: ', 'Aside: ', 'Note: '];
const REMARKS = [
  'I wonder about the timeout.',
  'The old client retried twice.',
  'This might be slow on large carts.',
  'We could cache this at some point.',
  'Not sure about the name.',
  'The docs still describe the old flag.',
  'A test would be nice.',
  'Interesting that the build passes.',
  'Maybe the limit is too low.',
  'I would have used a map.',
  'Could you add a test for the empty cart?',
];

const WORDINGS = OPENINGS.flatMap((opening) => REMARKS.map((remark) => opening + remark)).map((body) => {
  const [{ asks }] = decisionsIn(readDiscussion(pullWith([top('kim', body)]), [VIEWER], []), NGRAM);
  return { body, asks };
});

const nearest = (probability) =>
  WORDINGS.toSorted((a, b) => Math.abs(a.asks - probability) - Math.abs(b.asks - probability))[0].body;

export const SURELY_LISTED = nearest(1);
export const BARELY_LISTED = nearest(0.67);
export const NOT_SURE = nearest(0.32);
