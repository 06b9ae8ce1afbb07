// Setting up the simulated channels, through the settings page.
import { expect, type Locator, type Page } from '@playwright/test';
import { SECRETS } from '@/tools/simulators/channels';
import type { Launched } from './launch';
import { openSection } from './radar';

type Driver = { settings: Page } & Pick<Launched, 'preapprove'>;

const SERVICES = {
  'Slack bot': ['slack.com', { 'Bot token': SECRETS['slack-bot'], 'Channel or member ID': '#general' }],
  'Slack webhook': ['hooks.slack.com', { 'Webhook address': SECRETS['slack-webhook'] }],
  'Teams workflow': [new URL(SECRETS.teams).hostname, { 'Workflow address': SECRETS.teams }],
  'E-mail by Resend': [
    'api.resend.com',
    { 'API key': SECRETS.resend, From: 'radar@example.com', To: 'lead@example.com' },
  ],
} as const;

export async function addChannel(
  radar: Driver,
  name: string,
  host: string,
  fields: Record<string, string>,
): Promise<Locator> {
  await radar.preapprove(host);
  await openSection(radar.settings, 'channels');
  const row = radar.settings.getByRole('region', { name });
  await row.getByRole('button', { name: 'Set up' }).click();
  await expect(row.locator('input').first()).toBeFocused();
  for (const [label, value] of Object.entries(fields)) await row.getByLabel(label, { exact: true }).fill(value);
  await row.getByRole('button', { name: 'Save' }).click();
  return row;
}

export async function addServices(radar: Driver, ...names: (keyof typeof SERVICES)[]): Promise<void> {
  for (const name of new Set(names)) {
    const [host, fields] = SERVICES[name];
    await expect((await addChannel(radar, name, host, fields)).getByRole('button', { name: 'Change' })).toBeVisible();
  }
}
