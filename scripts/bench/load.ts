import { sampleConversation, VIEWER } from '@/tools/cases/generated/conversations';
import type { Stage, StagedPull, StagedThread } from '@/tools/simulators/stage';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
export const REPOSITORIES = ['api', 'web', 'mobile', 'billing', 'search'].map((name) => `sample/${name}`);

export interface Load {
  pulls: number;
  awaiting: number;
  /** Besides the awaiting ones. */
  active: number;
  /** Further pull requests, from before the window. */
  older?: number;
}

export const USUAL_LOAD: Load = { pulls: 60, awaiting: 10, active: 10 };
export const TENFOLD_LOAD: Load = { pulls: 600, awaiting: 100, active: 100 };
export const FULL_INBOX: Load = { pulls: 200, awaiting: 200, active: 0 };

/** A pull request on which nothing has happened for days, with a resolved thread that asks something of the viewer. */
export interface QuietPull {
  pull: StagedPull;
  thread: StagedThread;
}

/** Fills a forge with pull requests of twenty comments each. Half of those that await also have changes requested. */
export function seedPulls(stage: Stage, load: Load, repositories = REPOSITORIES): QuietPull[] {
  const quiet: QuietPull[] = [];
  for (let index = 0; index < load.pulls + (load.older ?? 0); index++) {
    const awaiting = index < load.awaiting;
    const isQuiet = index >= load.awaiting + load.active;
    const { author, title, threads, comments } = sampleConversation(index, { awaiting });
    const createdAt = Date.now() - (index >= load.pulls ? 720 : isQuiet ? 96 : 12) * HOUR;
    let at = createdAt;
    const later = (): number => (at += 15 * MINUTE);

    const pull = stage.open(repositories[index % repositories.length] ?? '', { author, title, createdAt });
    const waiter = threads[0]?.comments.at(-1)?.author;
    if (awaiting && author === VIEWER && waiter) pull.vote(waiter, false, later());
    const [thread] = threads.map(({ path, resolved, comments: replies }) => {
      const staged = pull.openThread(path);
      for (const reply of replies) staged.reply(reply.author, reply.body, later());
      staged.setResolved(resolved);
      return staged;
    });
    for (const comment of comments) pull.comment(comment.author, comment.body, later());
    if (isQuiet && thread) quiet.push({ pull, thread });
  }
  return quiet;
}
