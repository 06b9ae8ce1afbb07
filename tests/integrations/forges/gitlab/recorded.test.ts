import { expect } from 'vitest';
import { verdictOf } from '@/tests/support/conversation';
import { readAt, readerOf, startGitLab } from '@/tests/support/forges';
import { describeRecorded, standing } from '@/tests/support/recorded';

/** Reads a merge request on which these parts are answered with recorded bodies, and the others are empty. */
async function readWith(bodies) {
  const gitlab = await startGitLab();
  const request = gitlab.pull('group/app', { author: 'kim' });
  const answers = {
    discussions: [],
    approvals: { approved_by: [] },
    approval_state: { rules: [] },
    users: { bot: false },
    ...bodies,
  };
  gitlab.intercept = ({ name }) => {
    const body = answers[name.includes('users/') ? 'users' : name.split('/').at(-1).replace(/^\d+$/, 'request')];
    return body && { body };
  };
  return (await readAt(readerOf(gitlab), request)).value;
}

/** The same notes come one to a discussion. */
const asDiscussions = (notes) => notes.map((note) => ({ notes: [note] })).reverse();

describeRecorded('gitlab', {
  async 'merge-request.json'(request) {
    expect(await readWith({ request })).toMatchObject({
      url: 'https://gitlab.com/packit-service/hello-world/-/merge_requests/1149',
      author: { id: '1001', handle: 'user1' },
      createdAt: Date.parse('2024-09-27T08:43:45.204Z'),
      draft: false,
      stats: { files: 1 },
      gate: { changesRequestedBlocks: false, blockedOtherwise: false },
    });
  },
  async 'notes-2024.json'(notes) {
    expect((await readWith({ discussions: asDiscussions(notes) })).comments).toMatchObject([
      {
        id: 'note|2132728866',
        sentAt: Date.parse('2024-09-27T08:44:07.032Z'),
        editedAt: null,
        author: { kind: 'person' },
      },
    ]);
  },
  async 'notes-system-and-resolved.json'(notes) {
    const pull = await readWith({ discussions: asDiscussions(notes) });
    expect(pull.comments.map(({ author, resolved }) => `${author.handle} ${resolved}`)).toEqual([
      'gitlab-bot true',
      'user3 true',
      'user2 false',
      'user1 false',
    ]);
    expect(pull.reviews).toMatchObject([
      { author: { handle: 'user2' }, outcome: 'approved', sentAt: Date.parse('2019-04-09T06:46:03.790Z') },
      { author: { handle: 'user1' }, outcome: 'approved' },
    ]);
    const { commenters, writings } = verdictOf(pull, [pull.author]);
    expect(commenters).toContainEqual({ id: '1786152', handle: 'gitlab-bot' });
    expect(writings).toContainEqual(expect.objectContaining({ id: '1786152', named: true }));
  },
  async 'discussions.json'(discussions) {
    const { comments, threads } = await readWith({ discussions });
    expect(comments).toMatchObject([{ body: 'a single comment' }]);
    expect(threads.map(({ path, resolved, comments }) => [path, resolved, comments.length])).toEqual([
      [null, false, 2],
      ['package.json', false, 1],
    ]);
    // The example's range does not end on its line.
    const commit = '4803c71e6b1833ca72b8b26ef2ecd5adc8a38031';
    expect(threads[1].position).toEqual({ side: 'new', startLine: 27, endLine: 27, commit });
  },
  async 'approvals.json'(approvals) {
    expect(standing(await readWith({ approvals }))).toEqual(['user1 approved', 'user2 approved']);
  },
  async 'approval-state.json'(state) {
    const { gate } = await readWith({ approvals: { approved_by: [], approvals_required: 2 }, approval_state: state });
    expect(gate).toMatchObject({ approvalsRequired: 2, requiredReviewers: [], rulesUnread: false });
  },
});
