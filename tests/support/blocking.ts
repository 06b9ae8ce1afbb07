// Blocking and its near misses on each forge. The scan's tests and the browser's run the same table.
const MINUTE = 60_000;
const ADDRESSED = 'All comments are addressed.';
const UNREAD = /policy could not be read, so this may be blocking/;

const refuse = (simulator, route, reply) => {
  const others = simulator.intercept;
  simulator.intercept = (request) => (route(request) ? reply : others(request));
};

function onAzureDevOps({ policies = {}, reviewer = {}, vote, says, unreadable }) {
  return (azure, name) => {
    const { project } = azure.repository(`${name}/app`, policies);
    const pull = azure.pull(`${name}/app`, { author: 'Kim' });
    pull.reviewer('you', reviewer);
    if (vote) pull.vote('you', vote, Date.now() - 60 * MINUTE);
    if (says) pull.thread('Kim', says.replace('@you', azure.mention('you')));
    if (unreadable)
      refuse(azure, (request) => request.url.pathname.includes(`${project.id}/_apis/policy`), {
        status: 401,
        body: '',
      });
    return pull;
  };
}

function onGitLab({ rules = null, approvalReset, objects, says, unreadable, pipelineFails = false }) {
  return (gitlab, name) => {
    const { id } = gitlab.project(`sample/${name}`, { rules });
    const request = Object.assign(gitlab.pull(`sample/${name}`, { author: 'kim' }), { pipelineFails });
    request.requestReview('you');
    if (objects) request.review('you', 'requested_changes', Date.now() - 60 * MINUTE);
    if (approvalReset) request.review('you', 'approved', Date.now() - 60 * MINUTE);
    if (approvalReset) request.approvers.clear();
    if (says) request.thread('kim', says);
    if (unreadable)
      refuse(gitlab, (call) => call.name.includes(`/${id}/`) && call.name.endsWith('approval_state'), {
        status: 403,
        body: {},
      });
    return request;
  };
}

function onGitHub({ protection, codeOwner = false, objects, says, unreadable, declined }) {
  return (github, name) => {
    github.repository(`sample/${name}`, { protection, rulesHidden: unreadable });
    const pull = github.pull(`sample/${name}`, { author: 'kim' });
    pull.requestReview('you', { asCodeOwner: codeOwner });
    if (declined) pull.requests.length = 0;
    if (objects) pull.review('you', 'CHANGES_REQUESTED', '', { createdAt: Date.now() - 60 * MINUTE });
    if (says) pull.comment('kim', says);
    return pull;
  };
}

const ASKS = '@you is this right?';
const ONE = { minimumReviewers: 1 };
const onlyYou = [{ approvals: 1, approvers: ['you'] }];
const eitherOfTwo = [{ approvals: 1, approvers: ['you', 'alex'] }];

/** Forge, name, priority, what "Why respond" must say, and how to arrange it in a repository of its own. */
export const BLOCKING = [
  [
    'azure',
    'a required reviewer',
    'blocking',
    /policy requires your approval before/,
    onAzureDevOps({ reviewer: { required: true }, says: ASKS }),
  ],
  [
    'azure',
    'a required reviewer beside a failed build',
    'blocking',
    /one of the blockers/,
    onAzureDevOps({ policies: { build: 'rejected' }, reviewer: { required: true }, says: ASKS }),
  ],
  ['azure', 'an optional reviewer', 'normal', /your answer\. Waiting/, onAzureDevOps({ policies: ONE, says: ASKS })],
  [
    'azure',
    'a required reviewer who declined',
    'normal',
    /your answer\. Waiting/,
    onAzureDevOps({ reviewer: { required: true, declined: true }, says: ASKS }),
  ],
  [
    'azure',
    'a required reviewer who approved with suggestions',
    'normal',
    /your answer\. Waiting/,
    onAzureDevOps({ reviewer: { required: true }, vote: 5, says: ASKS }),
  ],
  [
    'azure',
    '"ready" to one who declined',
    'none',
    null,
    onAzureDevOps({ reviewer: { declined: true }, says: 'Ready for review.' }),
  ],
  ['azure', '-5 before "addressed"', 'none', null, onAzureDevOps({ policies: ONE, vote: -5 })],
  [
    'azure',
    '-5 and a mere question',
    'normal',
    /your answer\. Waiting/,
    onAzureDevOps({ policies: ONE, vote: -5, says: ASKS }),
  ],
  [
    'azure',
    '-5 after "addressed"',
    'blocking',
    /review blocks the merge/,
    onAzureDevOps({ policies: ONE, vote: -5, says: ADDRESSED }),
  ],
  [
    'azure',
    '-10 where downvotes are allowed',
    'normal',
    /your review\. Waiting/,
    onAzureDevOps({ policies: { ...ONE, allowDownvotes: true }, vote: -10, says: ADDRESSED }),
  ],
  [
    'azure',
    '-5 under an optional policy',
    'normal',
    /your review\. Waiting/,
    onAzureDevOps({ policies: { ...ONE, optional: true }, vote: -5, says: ADDRESSED }),
  ],
  [
    'azure',
    '-5 under a policy that cannot be read',
    'normal',
    UNREAD,
    onAzureDevOps({ policies: ONE, vote: -5, says: ADDRESSED, unreadable: true }),
  ],
  [
    'azure',
    'a required reviewer under a policy that cannot be read',
    'normal',
    UNREAD,
    onAzureDevOps({ reviewer: { required: true }, says: ASKS, unreadable: true }),
  ],

  [
    'gitlab',
    'the only eligible approver',
    'blocking',
    /policy requires your approval before/,
    onGitLab({ rules: onlyYou, says: ASKS }),
  ],
  ['gitlab', 'one of two approvers', 'normal', /your answer\. Waiting/, onGitLab({ rules: eitherOfTwo, says: ASKS })],
  ['gitlab', 'a reviewer on the free tier', 'normal', /your answer\. Waiting/, onGitLab({ says: ASKS })],
  ['gitlab', 'changes requested, before "addressed"', 'none', null, onGitLab({ rules: eitherOfTwo, objects: true })],
  [
    'gitlab',
    'changes requested, after "addressed"',
    'blocking',
    /review blocks the merge/,
    onGitLab({ rules: [], objects: true, says: ADDRESSED }),
  ],
  [
    'gitlab',
    'the same behind a failed pipeline',
    'blocking',
    /one of the blockers/,
    onGitLab({ rules: eitherOfTwo, objects: true, says: ADDRESSED, pipelineFails: true }),
  ],
  [
    'gitlab',
    'the same on the free tier',
    'normal',
    /your review\. Waiting/,
    onGitLab({ objects: true, says: ADDRESSED }),
  ],
  ['gitlab', 'rules that cannot be read', 'normal', UNREAD, onGitLab({ rules: onlyYou, says: ASKS, unreadable: true })],

  [
    'github',
    'the sole code owner',
    'blocking',
    /policy requires your approval before/,
    onGitHub({ protection: { codeOwners: true }, codeOwner: true, says: ASKS }),
  ],
  [
    'github',
    'an optional reviewer',
    'normal',
    /your answer\. Waiting/,
    onGitHub({ protection: { approvals: 1 }, says: ASKS }),
  ],
  [
    'github',
    'a code owner who took themselves off',
    'normal',
    /your answer\. Waiting/,
    onGitHub({ protection: { codeOwners: true }, codeOwner: true, declined: true, says: ASKS }),
  ],
  [
    'github',
    'changes requested, before "addressed"',
    'none',
    null,
    onGitHub({ protection: { approvals: 1 }, objects: true }),
  ],
  [
    'github',
    'changes requested, after "addressed"',
    'blocking',
    /review blocks the merge/,
    onGitHub({ protection: { approvals: 1 }, objects: true, says: ADDRESSED }),
  ],
  [
    'github',
    'rules that cannot be read',
    'normal',
    UNREAD,
    onGitHub({ protection: { codeOwners: true }, codeOwner: true, says: ASKS, unreadable: true }),
  ],

  [
    'azure',
    'a required reviewer\'s -5 before "addressed"',
    'normal',
    /your answer\. Waiting/,
    onAzureDevOps({ reviewer: { required: true }, vote: -5, says: ASKS }),
  ],
  [
    'azure',
    "a required reviewer's -5 after it",
    'blocking',
    /review blocks the merge/,
    onAzureDevOps({ reviewer: { required: true }, vote: -5, says: ADDRESSED }),
  ],
  [
    'gitlab',
    'an approval that a push has reset',
    'blocking',
    /policy requires/,
    onGitLab({ rules: onlyYou, approvalReset: true, says: 'Rebased. Ready for another review.' }),
  ],
];
