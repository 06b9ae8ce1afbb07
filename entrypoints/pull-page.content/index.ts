import { defineContentScript } from 'wxt/utils/define-content-script';
import { highlightPage } from '../../components/pull-page/highlighter';
import { parsePullAddress, pullUrl } from '../../lib/addresses/github';
import { onChange } from '../../lib/messages/receive';
import { askWorker } from '../../lib/messages/send';
import './marks.css';

export default defineContentScript({
  // The whole host, since GitHub moves between pages without loading one.
  matches: ['https://github.com/*'],
  main(context) {
    let page: { url: string; refresh(): void; stop(): void } | undefined;

    function follow(): void {
      const address = parsePullAddress(location.href);
      const url = address && pullUrl(address);
      if (url === page?.url) return;
      page?.stop();
      page = url ? { url, ...highlightPage(askWorker) } : undefined;
    }

    // The event comes just before the address changes.
    context.addEventListener(window, 'wxt:locationchange', () => context.setTimeout(follow));
    context.onInvalidated(() => page?.stop());
    onChange(() => page?.refresh());
    follow();
  },
});
