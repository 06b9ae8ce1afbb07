import { expect } from 'vitest';
import { verdictOf } from '@/tests/support/conversation';
import { readAt, readerOf, startGitHub } from '@/tests/support/forges';
import { describeRecorded, standing } from '@/tests/support/recorded';

const CHECKS = {
  'graphql-review-threads.json': ({ value: pull }) => {
    expect(pull).toMatchObject({ number: 15936, draft: false, createdAt: Date.parse('2024-08-18T14:50:43Z') });
    expect(pull.comments).toHaveLength(5);
    expect(pull.threads.map(({ comments }) => comments.map(({ author }) => author.handle))).toEqual([
      ['user4', 'user1', 'user2'],
      ['user3'],
    ]);
    expect(standing(pull)).toEqual(['user2 approved']);
    // This recording's query did not ask what its authors are, so none of them is proved to be a person.
    expect(verdictOf(pull, [pull.author]).requests).toEqual([]);
  },
  'graphql-changes-requested-rerequested.json': ({ value: pull }) => {
    expect(standing(pull)).toEqual(['user3 changes-requested']);
    expect(pull.reviews[0].sentAt).toBe(Date.parse('2024-08-07T15:47:40Z'));
    expect(pull.requestedReviewers).toMatchObject([{ handle: 'user3' }]);
    expect(pull.threads).toHaveLength(10);
    expect(pull.gate.changesRequestedBlocks).toBe(true);
  },
  'graphql-reviews-typenames.json': ({ value: pull }) => {
    expect(pull.reviews).toMatchObject([{ id: 'review|737715006', outcome: 'changes-requested' }]);
    const { requests, commenters, writings } = verdictOf(pull, [pull.author]);
    expect(commenters).toContainEqual({ id: 'typescript-bot', handle: 'typescript-bot' });
    expect(writings).toContainEqual(expect.objectContaining({ id: 'typescript-bot', named: true }));
    expect(requests.map(({ asker }) => asker)).toContain('user2');
    expect(requests.filter(({ asker, doubt }) => asker === 'typescript-bot' && doubt !== 'automation-name')).toEqual(
      [],
    );
  },
  'graphql-timeout.json': ({ problem }) => expect(problem.cause).toBe('timed-out'),
};

describeRecorded('github', CHECKS, async (body) => {
  const { github } = await startGitHub();
  github.intercept = ({ name }) => (name === 'ConversationAt' ? { body } : undefined);
  return readAt(readerOf(github), { url: 'https://github.com/recorded/sample/pull/1' });
});
