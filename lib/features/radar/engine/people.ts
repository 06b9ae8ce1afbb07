import type { PersonSetting } from '@/lib/core/settings/types';
import type { Actor, PullRequest } from '@/lib/core/types/conversation';

type Ruling = Pick<PersonSetting, 'id' | 'treatAs'>;

/** Whole parts of a handle, so that "abbott" and "lucia" stay people. */
const AUTOMATION_PART =
  /^(?:bots?|robot|ci|cicd|svc|automation|automated|automerge|autobuild|builds?|deploy(?:er|s)?|pipelines?|runner|noreply|serviceaccount|machineuser|buildkite|teamcity|circleci|renovate|dependabot|codecov|coveralls|sonar(?:qube|cloud)|snyk|bors|mergify|copilot|claassistant)\d*$/;
const AUTOMATION_PHRASE =
  /(?:service|machine|system)[-_](?:account|user)|github-actions|merge-queue|devin-ai(?![a-z])|claude-(?:ai|code|agent)(?![a-z])|(?:swe|coding)-agent|(?:^|[a-z\d]{3}[-_])jenkins(?![a-z])/;
/** A name that runs on into "bot", after a word that no surname starts with. */
const AUTOMATION_COMPOUND = /(?:auto|build|ci|cla|code|deploy|lint|merge|release|review|test|triage|ro)bot\d*$/;

/** Some forges show people by their full names, in which "Ci" or "(Test Automation)" means nothing. */
const AUTOMATION_DISPLAY_NAME =
  /\b(?:bot|robot|service account|(?:build|release|deploy) (?:service|agent|account|user))\b/;

/** Forges have no flag for a machine that uses an ordinary account, so its name is one of the few signs. */
export function isNamedLikeAutomation(handle: string): boolean {
  const lower = handle.toLowerCase();
  if (/\s/.test(lower)) return AUTOMATION_DISPLAY_NAME.test(lower.replace(/\(.*\)/, ''));
  const parts = handle
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .split(/[^a-z\d]+/);
  return (
    parts.some((part) => AUTOMATION_PART.test(part)) || AUTOMATION_PHRASE.test(lower) || AUTOMATION_COMPOUND.test(lower)
  );
}

/** Whether the forge itself shows an account to be no person. */
export function isApp({ kind, handle }: Actor): boolean {
  return kind !== 'person' || handle.endsWith('[bot]');
}

/** The user can overrule a name, but not the forge: an app stays an app. */
export function isHuman(actor: Actor | null, people: Ruling[]): actor is Actor {
  if (!actor || isApp(actor)) return false;
  const setting = people.find(({ id }) => id === actor.id);
  return setting ? setting.treatAs === 'person' : !isNamedLikeAutomation(actor.handle);
}

/**
 * Who answers for a pull request: its author, or if a bot opened it, the people assigned to it. Nobody does for a bot's
 * that no person is assigned to.
 */
export function ownersOf(pull: Pick<PullRequest, 'author' | 'assignees'>, people: Ruling[]): Actor[] {
  const { author, assignees = [] } = pull;
  if (!author) return [];
  const authorId = author.id;
  if (isHuman(author, people)) return [author];
  // GitHub lists an agent that is assigned to its own pull request as a user.
  return assignees.filter((assignee) => assignee.id !== authorId && isHuman(assignee, people));
}
