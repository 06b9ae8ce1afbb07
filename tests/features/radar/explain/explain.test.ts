import { expect, it } from 'vitest';
import { fingerprintOf } from '@/lib/features/radar/engine/fingerprint';
import { judge } from '@/lib/features/radar/engine/judge';
import { explainComments } from '@/lib/features/radar/explain/explain';
import { describeComment } from '@/lib/features/radar/explain/strings';
import { contextOf, hoursApart, inline, pullWith, review, top } from '@/tests/support/conversation';
import { NGRAM } from '@/tools/cases/classifiers';

const NOW = Date.parse('2026-09-04T09:00:00Z');
const theirs = { author: 'kim' };

function answersIn(comments, options) {
  const all = explainComments(pullWith(comments, options), contextOf(), NGRAM);
  return all.map((each) => describeComment(each, all, NOW)).map(({ label, sentence }) => `${label}: ${sentence}`);
}

it.each([
  [[top('kim', 'Why twice?')], /^Awaits you: kim asks for your answer on your pull request/],
  [[inline('kim', 'Why twice?'), inline('you', 'Retries.')], /^Answered: Closed by your reply on 2 September\.$/],
  [[inline('kim', 'Why twice?'), inline('kim', 'Never mind.')], /^Closed: kim took it back/],
  [[inline('kim', 'Why twice?'), inline('kim', 'And why here?')], /^Covered: A thread is listed once/],
  [[review('kim', 'CHANGES_REQUESTED', 'Please see my comments.'), inline('kim', 'Why?')], /^Covered: .* threads/],
  [[inline('kim', 'Why twice?')], /^Closed: It was resolved/, { resolved: ['first'] }],
  [[top('kim', '@alex is the schema final?')], /^For somebody else: It is aimed at somebody else/],
  [[top('alex', 'Is the schema final?')], /^Not for you: It does not name you/, theirs],
  [[top('kim', 'Is the schema final?')], /^Not for you: It does not name you/, theirs],
  [[top('kim', 'cc @you')], /^Not for you: It mentions you/, theirs],
  [[inline('kim', 'nit: a shorter name?')], /^Optional/],
  [[inline('kim', 'Lovely, thanks!')], /^No request: It does not read as asking/],
  [[top('kim', '/retest')], /^Automatic: .* a command for a bot/],
  [[review('kim', 'APPROVED')], /^No request: A review without words/],
  [[top('helper', 'Please rebase.', { authorType: 'Bot' })], /^Automation: Only people/],
  [[top('greenrobot', 'Could you add a test?')], /^Not sure: greenrobot is named like a bot, .* in the settings\.$/],
  [[top('greenrobot', 'Lovely, thanks!')], /^Automation: The account is named like a bot\. If it is a person/],
  [
    [top('sample-ci', '<!-- rebase -->\nPlease rebase.')],
    /^Automation: .* named like a bot, and this text is a template/,
  ],
  [[top('you', '<!-- pr-feedback-radar:nudge -->\nPlease review.')], /^Automation: The radar wrote it/],
  [[top(null, 'Why?')], /^Deleted account/],
  [[top('you', 'This came out well.')], /^Yours: .* does not read as a promise or a request/],
  [[inline('you', 'Why twice?')], /^Yours: .* resolved/, { ...theirs, resolved: ['first'] }],
  [[top('kim', 'გვერდი აღარ იხსნება.')], /^Not sure: The radar cannot read/],
  [[top('kim', '> Why twice?')], /^Not read/],
  [
    [inline('kim', 'Thanks. Why does this retry forever?')],
    /^Awaits you: .* The sentence: “Why does this retry forever\?”$/,
  ],
])('explains %j', (comments, answer, options) => {
  const answers = answersIn(comments, options);
  expect(answers).toHaveLength(comments.length);
  expect(answers[0]).toMatch(answer);
});

it.each([
  ['Let me check and get back to you.', /^Awaits you/, /^Not an answer: It only puts the answer off/],
  ['I am out of the office until Monday, with no access to e-mail.', /^Awaits you/, /^Automatic: /],
  ['Good catch. I will fix it tomorrow.', /^Answered/, /^You promised: .* The sentence: “I will fix it tomorrow\.”$/],
])('says how the reply %j was read', (reply, ofRequest, ofReply) => {
  expect(answersIn([inline('kim', 'Why does this retry forever?'), inline('you', reply)])).toEqual([
    expect.stringMatching(ofRequest),
    expect.stringMatching(ofReply),
  ]);
});

it.each([
  [[inline('you', 'Why twice?')], /^Waiting on others: You ask for something, and nobody has answered\.$/],
  [[inline('you', 'Why twice?'), inline('kim', 'Retries.')], /^Answered: .* until you have seen it\.$/],
  [[inline('you', 'Why twice?'), inline('kim', 'Retries.'), inline('you', 'Thanks!')], /^Closed: You asked/],
  [[top('you', "I'll add a test."), top('you', 'Added the test.')], /^Closed: You promised .* done/, {}],
  [[top('you', "I'll test this tonight."), review('you', 'APPROVED')], /^Closed: You promised a review/],
  [[inline('you', "I'll remove this."), inline('you', "I'll do it tomorrow.")], /^Covered: .* latest promise/, {}],
  [[top('you', "Why twice? I'll send a patch tomorrow.")], /^You promised: .* nobody has answered\.$/],
])('explains the viewer’s own %j', (comments, answer, options = theirs) =>
  expect(answersIn(hoursApart(comments), options)[0]).toMatch(answer),
);

it('says that a reminder is covered by its request', () =>
  expect(answersIn([inline('you', 'Why twice?'), inline('you', '@kim could you answer this?')], theirs)).toEqual([
    expect.stringMatching(/^Waiting on others/),
    expect.stringMatching(/^Covered: A request is listed once/),
  ]));

/** A classifier that gives every comment these probabilities. */
const answering = (asks, closes = 0) => ({
  ...NGRAM,
  asksViewer: () => asks,
  closes: () => closes,
  canRead: () => false,
});

it.each([0.01, 0.1, 0.4, 0.6, 0.99].flatMap((asks) => [0, 0.4, 0.7, 0.9].map((closes) => [asks, closes])))(
  'shows as open what the list does, if a comment asks at %d and is closed at %d',
  (asks, closes) => {
    const pull = pullWith([inline('kim', 'Why twice?'), inline('kim', 'And here?'), top('you', 'Retries.')]);
    const classifier = answering(asks, closes);
    const open = explainComments(pull, contextOf(), classifier).flatMap(({ request }) =>
      request && !request.closure ? request : [],
    );
    expect(open).toEqual(judge(pull, contextOf(), classifier, { openOnly: true }).requests);
  },
);

it.each([
  [true, /^kim asks .* your model decided\.$/],
  [false, /^kim probably does not await you\. .* your model decided\.$/],
])('says that a second opinion of %s decided', (opinion, sentence) => {
  const all = explainComments(pullWith([top('kim', 'Why twice?')]), contextOf(), answering(0.4), () => opinion);
  expect(describeComment(all[0], all, NOW).sentence).toMatch(sentence);
});

it('says that a summary only points at its threads, if it would be a request without them', () => {
  const classifier = { ...NGRAM, asksViewer: (_comment, _previous, facts) => (facts.sentWithThreads ? 0 : 1) };
  const pull = pullWith([review('kim', 'CHANGES_REQUESTED', 'Please see my comments.'), inline('kim', 'Why?')]);
  expect(explainComments(pull, contextOf(), classifier).map(({ reason }) => reason)).toEqual(['summary', undefined]);
});

it('says that an account repeats itself, or that the user marked it', () => {
  const body = 'Thanks, the preview of this branch is ready at https://preview.example/7';
  const habits = new Map([['helper', { kind: 'templates', hashes: [fingerprintOf(body).hash] }]]);
  const context = { ...contextOf(undefined, [{ id: 'kim', treatAs: 'automation' }]), habits };
  const all = explainComments(pullWith([top('helper', body), top('kim', 'Why?')], { author: 'lee' }), context, NGRAM);
  expect(all.map((each) => describeComment(each, all, NOW).sentence)).toEqual([
    expect.stringMatching(/^The account posts this text again and again/),
    expect.stringMatching(/^You marked this account as automation/),
  ]);
});
