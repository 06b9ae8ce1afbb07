import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { judge } from '../../../lib/feedback/judge';
import { standingReviews } from '../../../lib/feedback/standing';
import { readerWith, startGitHub } from '../../support/github';
import { hasSharedData, NEEDS_SHARED_DATA, shared } from '../../support/shared';

const standing = (pull) => standingReviews(pull).map(({ author, outcome }) => `${author.handle} ${outcome}`);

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
    expect(judge(pull, [pull.author]).requests).toEqual([]);
  },
  'graphql-changes-requested-rerequested.json': ({ value: pull }) => {
    expect(standing(pull)).toEqual(['user3 changes-requested']);
    expect(pull.reviews[0].sentAt).toBe(Date.parse('2024-08-07T15:47:40Z'));
    expect(pull.reviewRequests).toMatchObject([{ reviewer: { handle: 'user3' } }]);
    expect(pull.threads).toHaveLength(10);
    expect(pull.gate.changesRequestedBlocks).toBe(true);
  },
  'graphql-reviews-typenames.json': ({ value: pull }) => {
    expect(pull.reviews).toMatchObject([{ id: 'review|737715006', outcome: 'changes-requested' }]);
    const { requests, commenters } = judge(pull, [pull.author]);
    expect(commenters).toContainEqual({ id: 'typescript-bot', handle: 'typescript-bot', namedLikeAutomation: true });
    expect(requests.map(({ asker }) => asker)).toContain('user2');
    expect(requests.map(({ asker }) => asker)).not.toContain('typescript-bot');
  },
  'graphql-timeout.json': ({ problem }) => expect(problem.cause).toBe('timed-out'),
};

describe.skipIf(!hasSharedData)(`responses recorded from GitHub (${NEEDS_SHARED_DATA})`, () => {
  const folder = shared('facts/recorded/github');

  it.each(hasSharedData ? readdirSync(folder) : Object.keys(CHECKS))('reads %s, unchanged', async (file) => {
    const { github } = await startGitHub();
    const body = JSON.parse(readFileSync(`${folder}/${file}`, 'utf8'));
    github.intercept = ({ name }) => (name === 'ConversationAt' ? { body } : undefined);
    CHECKS[file](
      await readerWith(github.token('you')).readAt({ host: 'github.com', repository: 'recorded/sample', number: 1 }),
    );
  });
});
