// The backlog's part of a backup. It holds nothing that starts sending, so restoring one nudges nobody.

import * as v from 'valibot';
import { ADDRESS, SLACK_ID } from '../addresses/contacts';
import { distinctBy } from '../common/distinct';
import type { BacklogSettings } from '../model/backlog';
import { TRANSFER } from '../text/transfer';
import { listOf, Text, TimeOfDay } from './fields';

const { expected } = TRANSFER;

const Hours = v.pipe(
  v.number(expected.hours),
  v.check((hours) => Number.isInteger(hours) && hours >= 1 && hours <= 8760, expected.hours),
);
const emptyOr = (pattern: RegExp, message: string) => v.check((text: string) => !text || pattern.test(text), message);

export const BackedUpBacklog = v.pipe(
  v.object({
    on: v.boolean(),
    warnHours: Hours,
    criticalHours: Hours,
    intervalHours: Hours,
    skipWeekends: v.boolean(),
    workingHours: v.object({ from: TimeOfDay, to: TimeOfDay, weekdays: listOf(v.picklist([0, 1, 2, 3, 4, 5, 6])) }),
    language: v.pipe(Text, v.toLowerCase(), v.picklist(['en', 'tr', 'de', 'es', 'it', 'ja', 'zh'])),
    exemptRepositories: listOf(Text),
    exemptLabels: listOf(Text),
    exemptBots: v.boolean(),
    contacts: listOf(
      v.object({
        key: Text,
        handle: Text,
        email: v.pipe(Text, emptyOr(ADDRESS, expected.email)),
        slack: v.pipe(Text, v.toUpperCase(), emptyOr(SLACK_ID, expected.slackId)),
      }),
    ),
  }),
  v.forward(
    v.check(({ warnHours, criticalHours }) => criticalHours > warnHours, expected.afterWarning),
    ['criticalHours'],
  ),
);
export type BackedUpBacklog = v.InferOutput<typeof BackedUpBacklog>;

export function backlogToBackUp(settings: BacklogSettings): object {
  const { channel: _channel, slackChannel: _slack, lead: _lead, repositories, contacts, ...kept } = settings;
  return {
    ...kept,
    exemptRepositories: Object.keys(repositories).filter((key) => repositories[key] === 'exempt'),
    contacts: Object.entries(contacts).map(([key, contact]) => ({ key, ...contact })),
  };
}

export function mergedBacklog(current: BacklogSettings, saved: BackedUpBacklog | undefined): BacklogSettings {
  if (!saved) return current;
  const { exemptRepositories, contacts, ...values } = saved;
  return {
    ...current,
    ...values,
    // Switching it back on would start the nudges that were set up here.
    channel: current.on ? current.channel : 'manual',
    lead: current.on ? current.lead : null,
    repositories: {
      ...current.repositories,
      ...Object.fromEntries(exemptRepositories.map((key) => [key, 'exempt' as const])),
    },
    exemptLabels: distinctBy([...current.exemptLabels, ...saved.exemptLabels], (label) => label.toLowerCase()),
    contacts: { ...current.contacts, ...Object.fromEntries(contacts.map(({ key, ...contact }) => [key, contact])) },
  };
}
