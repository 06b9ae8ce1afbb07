import { SECRETS } from '../../simulators/channels';
import { STAGES } from '../../simulators/stages';
import { addChannel } from './channels';
import { expect } from './radar';

export const HOUR = 3_600_000;

const SERVICES = {
  'Slack bot': ['slack.com', { 'Bot token': SECRETS['slack-bot'], 'Channel or member ID': '#general' }],
  'Slack webhook': ['hooks.slack.com', { 'Webhook address': SECRETS['slack-webhook'] }],
  'Teams workflow': [new URL(SECRETS.teams).hostname, { 'Workflow address': SECRETS.teams }],
  'E-mail by Resend': [
    'api.resend.com',
    { 'API key': SECRETS.resend, From: 'radar@example.com', To: 'lead@example.com' },
  ],
};

/** A forge on which Kim has an address, which Slack knows. */
export function stageOn(forge, { forges, channels }) {
  const stage = STAGES[forge](forges[forge === 'azure-devops' ? 'azure' : forge]);
  stage.setEmail('kim', 'kim@example.com');
  channels.members.set('kim@example.com', 'UKIM');
  return stage;
}

export function connectTo(radar, stage, access = 'write', repositories = ['sample/app']) {
  const { forge, site } = stage;
  const account = {
    forge,
    token: stage.token('you', access).value,
    ...(forge === 'azure-devops' && { address: site }),
  };
  return radar.add(account, site, repositories);
}

export async function addServices(radar, ...names) {
  for (const name of new Set(names)) {
    const row = await addChannel(radar, name, ...SERVICES[name]);
    await expect(row.getByRole('button', { name: 'Change' })).toBeVisible();
  }
}

export async function turnOn(radar) {
  const page = await radar.openDashboard('#backlog');
  await page.getByRole('button', { name: 'Turn on the backlog' }).click();
  await expect(page.getByRole('status')).toHaveText(/^Updated/);
  return page;
}

export async function configure(page, { channel, lead, allHours }) {
  await page.getByRole('link', { name: 'Backlog settings' }).click();
  if (channel) await page.getByRole('radio', { name: new RegExp(`^${channel}`) }).check();
  if (lead) await page.getByLabel('Also tell the lead by').selectOption(lead);
  if (allHours) {
    // Every hour but one that is far from now.
    const hour = (ahead) => `${String((new Date().getHours() + ahead) % 24).padStart(2, '0')}:00`;
    await page.getByLabel('From', { exact: true }).fill(hour(12));
    await page.getByLabel('Until').fill(hour(11));
    for (const day of ['Saturday', 'Sunday']) await page.getByLabel(day, { exact: true }).check();
  }
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByRole('heading', { name: 'Review backlog' }).waitFor();
}

/** Rings the scan's alarm, and waits for all that follows from it. */
export async function ringAlarm(radar) {
  await (await radar.worker()).evaluate(async () => {
    for (const lock of ['scan', 'backlog']) await navigator.locks.request(lock, () => {});
    await Promise.all(chrome.alarms.onAlarm.dispatch({ name: 'scan' }).results);
    await navigator.locks.request('backlog', () => {});
  });
}

export const rowOf = (page, title) =>
  page.locator('.entry').filter({ has: page.getByRole('heading', { name: title }) });

export async function pressNudge(page, row, channel) {
  await row.getByRole('button', { name: /^Nudge about/ }).click();
  const dialog = page.getByRole('dialog');
  if (channel) await dialog.getByLabel('Send by').selectOption(channel);
  await dialog.getByRole('region', { name: 'Preview' }).first().waitFor();
  await dialog.getByRole('button', { name: 'Send the nudge' }).click();
}
