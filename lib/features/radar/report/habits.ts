// What accounts write across the stored pull requests, which shows a bot that greets each of them once.
import { agreesWithHabits, habitsIn } from '@/lib/features/radar/engine/automation';
import type { Habit, ViewerContext } from '@/lib/features/radar/engine/types';
import { viewerContextOn } from '@/lib/features/radar/engine/viewer-context';
import type { JudgedPull, Snapshot } from '@/lib/features/radar/types';

/** A scan judges many pull requests against one snapshot, so each host's habits are worked out once for it. */
const knownHabits = new WeakMap<JudgedPull[], Map<string, Map<string, Habit>>>();

function habitsOn(host: string, { pulls }: Snapshot): Map<string, Habit> {
  const byHost = knownHabits.get(pulls) ?? new Map<string, Map<string, Habit>>();
  const habits =
    byHost.get(host) ??
    habitsIn(pulls.flatMap(({ repository, verdict }) => (repository.host === host && verdict.writings) || []));
  knownHabits.set(pulls, byHost.set(host, habits));
  return habits;
}

/** The viewer's context on a host, with what the stored verdicts show of the accounts there. */
export function contextWithHabitsOn(host: string, snapshot: Snapshot): ViewerContext {
  return { ...viewerContextOn(host, snapshot), habits: habitsOn(host, snapshot) };
}

/** Whether other pull requests have since shown something about an account that this verdict depends on. */
export function hasOutdatedHabits({ repository, verdict }: JudgedPull, snapshot: Snapshot): boolean {
  return !agreesWithHabits(verdict.writings ?? [], habitsOn(repository.host, snapshot));
}
