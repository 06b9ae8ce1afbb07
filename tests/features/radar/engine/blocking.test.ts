import { describe, expect, it } from 'vitest';
import { inline, pullWith, requestsIn, requestsOf, review, top } from '@/tests/support/conversation';

describe('your changes-requested review', () => {
  const objection = review('you', 'CHANGES_REQUESTED', 'Cap the retries.');
  const addressed = top('kim', 'All feedback is addressed.');
  const blockingWith = (change, ...more) => {
    const pull = pullWith([objection, ...more, addressed], { author: 'kim' });
    change(pull);
    return requestsOf(pull).at(-1).blocking;
  };

  it('blocks once the author says that it is addressed', () => {
    expect(blockingWith(() => {})).toEqual({ proof: 'changes-requested', amongOthers: false });
  });

  it('stands through a later comment of yours', () => {
    expect(blockingWith(() => {}, review('you', 'COMMENTED', 'Getting there.'))).toMatchObject({
      proof: 'changes-requested',
    });
  });

  it('does not block where it gates nothing, or for a mere question', () => {
    expect(blockingWith(({ gate }) => Object.assign(gate, { changesRequestedBlocks: false }))).toBeNull();
    expect(requestsIn([objection, top('kim', '@you how many retries?')], { author: 'kim' })[0].blocking).toBeNull();
  });

  it.each([
    ['a second approval', ({ gate }) => Object.assign(gate, { approvalsRequired: 2 })],
    ['a check', ({ gate }) => Object.assign(gate, { blockedOtherwise: true })],
    ['being a draft', (pull) => Object.assign(pull, { draft: true })],
    ['an open thread', ({ gate }) => Object.assign(gate, { threadsMustBeResolved: true }), inline('alex', 'Why?')],
    ['another objection', () => {}, review('alex', 'CHANGES_REQUESTED')],
  ])('is one of the blockers beside %s', (_name, change, ...more) => {
    expect(blockingWith(change, ...more).amongOthers).toBe(true);
  });
});

it('a policy is no proof on your own pull request, or while your objection awaits the author', () => {
  expect(requestsIn([top('kim', 'Why?')], { required: ['you'] })[0].blocking).toBeNull();
  const comments = [review('you', 'CHANGES_REQUESTED'), top('alex', '@you which linter is that?')];
  expect(requestsIn(comments, { author: 'kim', required: ['you'] })[0].blocking).toBeNull();
});

it('a policy that requires you raises a request, but never makes one', () => {
  const policy = { author: 'kim', requested: ['you'], required: ['you'] };
  expect(requestsIn([top('kim', '@you is this right?')], policy)[0].blocking).toEqual({
    proof: 'required-reviewer',
    amongOthers: false,
  });
  expect(requestsIn([top('kim', 'Rebased.')], policy)).toEqual([]);
});
