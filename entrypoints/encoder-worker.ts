// The Worker in which the encoder runs.

import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { replyTo } from '@/lib/features/radar/encoder/serve';

export default defineUnlistedScript(() => {
  addEventListener('message', async ({ data }) => postMessage(await replyTo(data)));
});
