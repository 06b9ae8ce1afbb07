import { expect, it } from 'vitest';
import { explainComments } from '@/lib/features/radar/explain/explain';
import { describeComment } from '@/lib/features/radar/explain/strings';
import { contextOf, inline, pullWith, review, top } from '@/tests/support/conversation';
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
  [[top('alex', 'Is the schema final?')], /^For somebody else: .* the author/, theirs],
  [[top('kim', 'Is the schema final?')], /^Not for you: It does not name you/, theirs],
  [[top('kim', 'cc @you')], /^Not for you: It mentions you/, theirs],
  [[inline('kim', 'nit: a shorter name?')], /^Optional/],
  [[inline('kim', 'Lovely, thanks!')], /^No request: It only thanks/],
  [[top('kim', '/retest')], /^No request: It is a command/],
  [[review('kim', 'APPROVED')], /^No request: A review without words/],
  [[top('sample-ci', 'Please rebase.')], /^Automation: Only people/],
  [[top('you', '<!-- pr-feedback-radar:nudge -->\nPlease review.')], /^Automation: The radar wrote it/],
  [[top(null, 'Why?')], /^Deleted account/],
  [[top('you', 'Why?')], /^Yours/],
  [[top('kim', 'Страница больше не открывается.')], /^Not sure: The radar cannot read/],
])('explains %j', (comments, answer, options) => {
  const answers = answersIn(comments, options);
  expect(answers).toHaveLength(comments.length);
  expect(answers[0]).toMatch(answer);
});
