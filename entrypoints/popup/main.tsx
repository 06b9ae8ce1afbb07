import { render } from 'preact';
import browser from 'webextension-polyfill';
import { Popup, type PopupActions, type PopupState } from '../../components/popup/Popup';
import { explanationUrl } from '../../components/shared/explanation-link';
import { parsePullAddress } from '../../lib/addresses/forges';
import { watchStore } from '../../lib/messages/live';
import { requestScan } from '../../lib/messages/send';
import { healthOf } from '../../lib/report/health';
import { awaitingIn } from '../../lib/report/scope';
import { ledgerAsFirstRead, markReported } from '../../lib/store/ledger';
import { isScanning } from '../../lib/store/locks';
import { readSnapshot } from '../../lib/store/snapshot';
import '../../components/shared/theme.css';
import '../../components/popup/popup.css';

const readLedger = ledgerAsFirstRead();

const { live, write } = await watchStore(async (): Promise<PopupState> => {
  const [scanning, snapshot] = await Promise.all([isScanning(), readSnapshot()]);
  return {
    snapshot,
    scanning,
    ledger: await readLedger(snapshot.pulls.flatMap((pull) => awaitingIn(pull)).map(({ key }) => key)),
  };
});

const actions: PopupActions = {
  scan: requestScan,
  openSettings: () => browser.runtime.openOptionsPage(),
  async explain() {
    const [{ url = '' } = {}] = await browser.tabs.query({ active: true, currentWindow: true });
    await browser.tabs.create({ url: explanationUrl(parsePullAddress(url) ? url : undefined) });
  },
  markSeen: (item) => write(markReported([item], Date.now())),
};

live.subscribe((state) => render(<Popup live={state} actions={actions} />, document.body));

const opened = live.value.value;
if (opened && healthOf(opened.snapshot, Date.now()).state === 'unscanned') void requestScan();
