import type { PersonSetting } from '@/lib/core/settings/types';
import { isNamedLikeAutomation } from '@/lib/features/radar/engine/people';
import type { AutomationSign } from '@/lib/features/radar/engine/types';
import type { Snapshot } from '@/lib/features/radar/types';

/** A user account, and whether the radar now takes it for a person or for automation. */
export interface Commenter extends PersonSetting {
  /** What suggests automation. With any sign, the account is taken for that unless the user says otherwise. */
  signs: AutomationSign[];
  /** `treatAs` is the user's own setting. */
  isChosen: boolean;
}

/** Lists everybody who has commented on a stored pull request or has been reclassified by the user, except the user. */
export function listCommenters({ pulls, settings, accounts }: Snapshot): Commenter[] {
  const known = new Map<string, Omit<PersonSetting, 'treatAs'> & Partial<PersonSetting>>();
  const postingTemplates = new Set<string>();
  for (const { repository, verdict } of pulls) {
    const { host } = repository;
    for (const { id, handle } of verdict.commenters) known.set(`${host} ${id}`, { host, id, handle });
    for (const { id, habit } of verdict.writings ?? [])
      if (habit?.kind === 'templates') postingTemplates.add(`${host} ${id}`);
  }
  for (const setting of settings.people) known.set(`${setting.host} ${setting.id}`, setting);
  for (const { host, user } of accounts) known.delete(`${host} ${user.id}`);

  return Array.from(known, ([key, { treatAs: chosen, ...account }]): Commenter => {
    const signs: AutomationSign[] = [];
    if (isNamedLikeAutomation(account.handle)) signs.push('name');
    if (postingTemplates.has(key)) signs.push('template');
    return {
      ...account,
      signs,
      treatAs: chosen ?? (signs.length ? 'automation' : 'person'),
      isChosen: Boolean(chosen),
    };
  }).sort((a, b) => a.handle.localeCompare(b.handle));
}

/** Returns the people settings with the user's ruling on a commenter, which by default reverses how it is treated. */
export function withCorrection(
  people: PersonSetting[],
  { host, id, handle, signs, treatAs: current }: Commenter,
  treatAs: PersonSetting['treatAs'] = current === 'person' ? 'automation' : 'person',
): PersonSetting[] {
  const others = people.filter((person) => person.host !== host || person.id !== id);
  return treatAs === 'person' && !signs.length ? others : [...others, { host, id, handle, treatAs }];
}
