import browser from 'webextension-polyfill';
import { isQuiet } from '../alerts/quiet';
import { showAlert, withdrawAlert } from '../alerts/show';
import { expiring } from '../report/expiry';
import { accountName } from '../report/forges';
import { readAccounts, updateAccount } from '../store/accounts';
import { readSettings } from '../store/settings';
import { SHARED } from '../text/shared';
import { formatDay } from '../text/times';

/** Called after every scan. Raises one alert for each token in its last week, and withdraws those that are past. */
export async function warnOfExpiry(): Promise<void> {
  const now = Date.now();
  const [accounts, { alerts, quietHours }] = await Promise.all([readAccounts(), readSettings()]);
  const prefix = browser.runtime.getURL('/options.html#token-');
  const due = new Map(expiring(accounts, now).map((each) => [prefix + each.account.id, each]));

  for (const id of Object.keys(await browser.notifications.getAll())) {
    if (id.startsWith(prefix) && !due.has(id)) await withdrawAlert(id);
  }
  if (!alerts || isQuiet(quietHours, now)) return;
  for (const [url, { account, at }] of due) {
    if (account.warnedOf === at) continue;
    // Noted first: a worker that stops here loses an alert, of which the popup still tells, and never repeats one.
    await updateAccount(account, { warnedOf: at });
    const message = `${SHARED.expiring(accountName(account), formatDay(at, now))} ${SHARED.expiringFix}`;
    await showAlert({ url, title: SHARED.expiringAlert, message });
  }
}
