import type { VNode } from 'preact';
import type { Actor, Site } from '@/lib/core/types/conversation';
import { distinctById } from '@/lib/core/utils/distinct';
import { teamsOn } from '@/lib/features/radar/engine/viewer-context';
import { teamsSeen } from '@/lib/features/radar/report/teams';
import { FORGES } from '@/lib/integrations/forges/descriptions';
import type { SettingsProps } from './props';
import { RADAR_SETTINGS } from './strings';

const TEXT = RADAR_SETTINGS.teams;

/** Which teams feed the filter "Team": those that the token reports, or else those that the user ticks. */
export function Teams({
  site: { site, host, forge },
  snapshot,
  changeSettings,
}: SettingsProps & { site: Site }): VNode | null {
  const ownTeams = teamsOn(host, snapshot);
  // Only on a forge with projects, which is Azure DevOps, does the user have to tick their teams.
  if (!FORGES[forge].hasProjects) {
    const names = ownTeams.map(({ handle }) => handle).join(', ');
    return names ? <p class="hint">{TEXT.known(names)}</p> : null;
  }

  const choices = distinctById([...teamsSeen(site, snapshot), ...ownTeams]).sort((a, b) =>
    a.handle.localeCompare(b.handle),
  );
  const isOwnTeam = ({ id }: Actor): boolean => ownTeams.some((team) => team.id === id);
  const toggle = (team: Actor): Promise<void> =>
    changeSettings(({ teams }) => ({
      teams: isOwnTeam(team) ? teams.filter((each) => each.team.id !== team.id) : [...teams, { host, team }],
    }));
  if (!choices.length) return null;
  return (
    <fieldset class="ticks">
      <legend>{TEXT.choose}</legend>
      {choices.map((team) => (
        <label key={team.id}>
          <input type="checkbox" checked={isOwnTeam(team)} onChange={() => toggle(team)} />
          <span>{team.handle}</span>
        </label>
      ))}
    </fieldset>
  );
}
