import { possibleAuthors } from '@/lib/features/radar/replies/accounts';
import { versionOf, watchedIn } from '@/lib/features/radar/replies/changes';
import { compose, openingOf } from '@/lib/features/radar/replies/compose';
import { placeOf } from '@/lib/features/radar/replies/place';
import { PAUSE_BETWEEN_READS_MS } from '@/lib/features/radar/replies/rereading';
import { sendReply } from '@/lib/features/radar/replies/send';
import { readReply } from '@/lib/features/radar/replies/store';
import { statusLineOf } from '@/lib/features/radar/replies/strings';
import { requestItem } from '@/lib/features/radar/report/items';
import { readSnapshot } from '@/lib/features/radar/store/snapshot';
import { readConversation } from '@/lib/integrations/forges/sync/conversation-store';
import { HOUR, NOW, pass, radar, readAt, readerOf, scanned, setUp, start } from '@/tests/support/forges';
import { skipPauses } from '@/tests/support/pauses';
import { azureDevOpsStage } from '@/tools/simulators/azure-devops/stage';
import { gitHubStage } from '@/tools/simulators/github/stage';
import { gitLabStage } from '@/tools/simulators/gitlab/stage';

export const STAGES = { github: gitHubStage, 'azure-devops': azureDevOpsStage, gitlab: gitLabStage };
export const QUESTION = 'Why is the limit so low here?';

const itemsOf = ({ awaiting }) => awaiting.flatMap(({ pull, items }) => items.map((item) => requestItem(pull, item)));
export const awaitingNow = async () => itemsOf(await radar());

/** The user's pull request, on which kim has asked in a thread, or with `topLevel` outside one. */
export async function asked(forge, { access = 'write', token, topLevel = false, question = QUESTION } = {}) {
  const stage = STAGES[forge]();
  const { simulator } = stage;
  const network = await start(simulator);
  skipPauses(PAUSE_BETWEEN_READS_MS);
  const pull = stage.open('sample/app', { author: 'you', createdAt: NOW - 5 * HOUR });
  const thread = topLevel ? undefined : pull.openThread('src/limit.ts');
  const comment = thread ? thread.reply('kim', question, NOW - HOUR) : pull.comment('kim', question, NOW - HOUR);
  await setUp(simulator, { token: token?.(simulator) ?? stage.token('you', access), typed: 'sample/app' });
  const [item] = itemsOf(await scanned());
  // Time passes with each request, as it does in life.
  simulator.beforeReply = () => pass(5);
  const reader = readerOf(simulator, stage.token('you', 'read'));
  const onForge = async () => (await readAt(reader, pull)).value;
  return {
    stage,
    simulator,
    network,
    pull,
    thread,
    comment,
    item,
    onForge,
    writes: () => simulator.requests.filter(({ isWrite }) => isWrite),
    /** The bodies of the user's comments that the forge holds. */
    async held() {
      const { comments, threads } = await onForge();
      const all = [...comments, ...threads.flatMap((each) => each.comments)];
      return all.filter(({ author }) => author.handle === 'you').map(({ body }) => body);
    },
  };
}

/** What the reply box would send, given what is stored now. */
export async function requestFor(item, typed, { resolves = typed === null } = {}) {
  const conversation = await readConversation(item.pull);
  const { commentId, url } = item.comment;
  const place = placeOf(conversation, commentId);
  const [{ id: userId }] = possibleAuthors(conversation, place, (await readSnapshot()).accounts);
  const message = typed && { typed, body: compose(typed, openingOf(item, place), conversation).body };
  const seen = watchedIn(conversation, place, userId).map(versionOf);
  const id = crypto.randomUUID();
  return { key: item.key, commentId, url, id, pressedAt: Date.now(), userId, message, resolves, seen };
}

/** Sends it, and gives the status line. */
export async function send(request) {
  await sendReply(request);
  const reply = await readReply(request.id);
  return reply && statusLineOf(reply, Date.now());
}

export const press = async (item, typed, options) => send(await requestFor(item, typed, options));
export const draftTexts = async () => (await readSnapshot()).drafts.map(({ text }) => text);
