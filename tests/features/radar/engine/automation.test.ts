import { describe, expect, it } from 'vitest';
import { REVIEW_MARKER } from '@/lib/core/comment-markers';
import { agreesWithHabits, habitsIn } from '@/lib/features/radar/engine/automation';
import { SENTENCE_TAGS } from '@/lib/features/radar/engine/classifier/types';
import { judge } from '@/lib/features/radar/engine/judge';
import { contextOf, inline, pullWith, review, top } from '@/tests/support/conversation';
import { actorNamed } from '@/tools/cases/cases';

const says = ({ sentences }, pattern) => Number(pattern.test(sentences.join(' ')));

/** Takes "please" or a question mark for a request, and any later comment for its answer, so that no weights matter. */
const CLASSIFIER = {
  tagSentences: ({ sentences }) => sentences.map(() => Object.fromEntries(SENTENCE_TAGS.map((tag) => [tag, 0]))),
  tagComment: (comment) => ({ stall: 0, automatic: 0.6 * says(comment, /automatic message/) }),
  asksViewer: (comment) => says(comment, /please|\?/i),
  closes: (_request, response) => 1 - says(response, /please|\?/i),
  canRead: () => true,
  tagCommitments: () => [],
};

const failure = (run) =>
  `Build ${run} failed at a1b2c3${run}: https://ci.example/${run}. @you, please read the log and push a fix.`;
const REMINDER = 'Could you please take another look at this when you have a moment? It has been a while.';
const PROSE = ['Why is this cached?', 'Please move the parser into its own file.', 'Is the lock still needed?'];

const daysApart = (comments) =>
  comments.map((comment, day) => ({ ...comment, createdAt: new Date(Date.UTC(2026, 8, 3 + day)).toISOString() }));
const failures = (author, count) => Array.from({ length: count }, (_, run) => top(author, failure(run + 10)));
const verdictOn = (pull, more = {}) => judge(pull, { ...contextOf(), ...more }, CLASSIFIER, { openOnly: true });
const outcomesOf = ({ requests }) => requests.map(({ doubt }) => doubt ?? 'listed');
const outcomes = (comments, more, options) => outcomesOf(verdictOn(pullWith(daysApart(comments), options), more));
const times = (count, value) => Array(count).fill(value);

describe('on one pull request', () => {
  it.each([
    ['a template that is posted twice is listed', failures('helper', 2), times(2, 'listed')],
    ['a template alone is doubted', failures('helper', 3), times(3, 'automation-template')],
    ['a name alone is doubted', [top('greenrobot', 'Why?')], ['automation-name']],
    ['a name and a text posted twice are doubted', times(2, top('greenrobot', REMINDER)), times(2, 'automation-name')],
    ['a name and a template are hidden', failures('sample-ci', 3), []],
    ['a name and a hidden marker are hidden', [top('sample-ci', '<!-- rebase -->\nPlease rebase.')], []],
    ['a hidden marker alone is listed', [top('kim', '<!-- note -->\nPlease rebase.')], ['listed']],
    ["our review's marker is no sign", [top('greenrobot', `${REVIEW_MARKER}\nPlease rebase.`)], ['automation-name']],
    ['a name and an automatic message are hidden', [top('sample-ci', 'An automatic message: please rebase.')], []],
    ["the forge's flag hides", [top('sample-ci', 'Why?', { authorType: 'Bot' }), top('sample[bot]', 'Why?')], []],
    ['a name that asks nothing gives nothing', [top('greenrobot', 'Nice.')], []],
  ])('%s', (_name, comments, expected) => expect(outcomes(comments)).toEqual(expected));

  it.each(['Please add a test', 'Thanks! Please sign the CLA', 'Any news? https://example.com/7', REMINDER])(
    'a person may repeat %j',
    (body) => expect(outcomes(times(6, top('talbot', body)))).toEqual(times(6, 'listed')),
  );

  it('a text on five lines, or sent several times at once, is said once', () => {
    const onLines = [1, 2, 3, 4, 5].map((thread) => inline('kim', failure(10), { thread }));
    expect(outcomes(onLines)).toEqual(times(5, 'listed'));
    expect(outcomesOf(verdictOn(pullWith(failures('kim', 3))))).toEqual(times(3, 'listed'));
  });

  it('prose beside a template clears the account of it', () => {
    expect(outcomes([...failures('kim', 3), top('kim', PROSE[0])])).toEqual(times(4, 'listed'));
    const prose = PROSE.map((body) => top('greenrobot', body));
    expect(outcomes([...failures('greenrobot', 3), ...prose])).toEqual(times(6, 'automation-name'));
  });

  it.each([
    ['its author', [], { author: 'kim' }],
    ['a requested reviewer', [], { requested: ['kim'] }],
    ['an assignee', [], { assignees: ['kim'] }],
    ['a voter', [review('kim', 'CHANGES_REQUESTED')], {}],
  ])('%s may post a template', (_name, before, options) => {
    expect(outcomes([...before, ...failures('kim', 3)], {}, options)).toEqual(times(3, 'listed'));
  });

  it("the user's setting overrules both signs", () => {
    const ruling = (id, treatAs) => ({ people: [{ id, treatAs }] });
    expect(outcomes(failures('sample-ci', 3), ruling('sample-ci', 'person'))).toEqual(times(3, 'listed'));
    expect(outcomes([top('greenrobot', 'Why?')], ruling('greenrobot', 'automation'))).toEqual([]);
  });

  it("a doubted request is never blocking, nor a team's, nor put to a second opinion", () => {
    const team = { ...actorNamed('sample/core'), kind: 'team' };
    const pull = pullWith([top('greenrobot', '@you @sample/core why?')], { author: 'kim', required: ['you'] });
    const { requests } = judge(pull, { ...contextOf(), teams: [team] }, CLASSIFIER, { secondOpinion: () => true });
    expect(requests).toMatchObject([{ doubt: 'automation-name', blocking: null, team: null, closure: null }]);
  });

  it("a doubted request closes like any other, but its writer's comments close and replace nobody else's", () => {
    expect(outcomes([inline('greenrobot', 'Why?'), inline('you', 'For speed.')])).toEqual([]);
    expect(outcomes([inline('kim', 'Why?'), inline('lee', 'For speed.')])).toEqual([]);
    expect(outcomes([inline('kim', 'Why?'), inline('greenrobot', 'For speed.')])).toEqual(['listed']);
    expect(outcomes([inline('greenrobot', 'Why?'), inline('sample-ci', 'For speed.')])).toEqual(['automation-name']);
    const { requests } = verdictOn(pullWith([inline('kim', 'Why?'), inline('greenrobot', 'And how?')]));
    expect(requests).toMatchObject([{ asker: 'kim', closure: null }]);
  });
});

describe('across pull requests', () => {
  /** Adds a pull request for each comment, as a scan does, and judges again until the verdicts agree with the habits. */
  function scan(stored, comments = []) {
    const habitsOf = (records) => habitsIn(records.flatMap(({ verdict }) => verdict.writings));
    const judged = (pull, habits) => ({ pull, verdict: verdictOn(pull, { habits }) });
    const read = [...stored, ...comments.map((comment) => judged(pullWith([comment]), habitsOf(stored)))];
    const habits = habitsOf(read);
    const after = read.map((each) =>
      agreesWithHabits(each.verdict.writings, habits) ? each : judged(each.pull, habits),
    );
    for (const { verdict } of after) expect(agreesWithHabits(verdict.writings, habitsOf(after))).toBe(true);
    return after;
  }
  const outcomesIn = (stored) => stored.flatMap(({ verdict }) => outcomesOf(verdict));

  it.each([
    ['helper', 4, times(4, 'listed')],
    ['helper', 5, times(5, 'automation-template')],
    ['sample-ci', 2, times(2, 'automation-name')],
    ['sample-ci', 3, []],
  ])('%s with one template on %i gives %j', (author, count, expected) => {
    expect(outcomesIn(scan([], failures(author, count)))).toEqual(expected);
  });

  it('a saved reply is listed if it is short, or if its writer reviews or writes prose elsewhere', () => {
    expect(outcomesIn(scan([], times(9, top('kim', 'Thanks! Please sign the CLA'))))).toEqual(times(9, 'listed'));
    for (const other of [review('kim', 'APPROVED', 'Why not?'), top('kim', PROSE[0])])
      expect(outcomesIn(scan([], [...failures('kim', 5), other]))).toEqual(times(6, 'listed'));
  });

  it('a template is still known when its evidence has left, and outdates no other verdict', () => {
    const left = scan([], [top('kim', 'Why?'), ...failures('sample-ci', 3)]).slice(0, 2);
    const after = scan(left, failures('sample-ci', 1));
    expect(outcomesIn(after)).toEqual(['listed']);
    expect(after[0]).toBe(left[0]);
    expect(after[1]).toBe(left[1]);
  });

  it('what is not the template is read as if there were none', () => {
    expect(outcomesIn(scan(scan([], failures('helper', 5)), [top('helper', PROSE[0])])).at(-1)).toBe('listed');
    expect(outcomesIn(scan(scan([], failures('sample-ci', 5)), [top('sample-ci', PROSE[0])]))).toEqual([
      'automation-name',
    ]);
  });

  it('prose clears an account for good', () => {
    const prose = PROSE.map((body) => top('kim', body));
    const cleared = scan(scan([], failures('kim', 5)), prose);
    expect(outcomesIn(cleared)).toEqual(times(8, 'listed'));
    expect(outcomesIn(scan(cleared.slice(0, 1), failures('kim', 9)))).toEqual(times(10, 'listed'));
  });
});
