// The offscreen document in which Chrome runs the encoder and automatic debt checks.

import { logError } from '@/lib/core/log/log';
import { readLog, startLog } from '@/lib/core/log/store';
import { serveOffscreenTasks } from '@/lib/core/offscreen';
import type { DueCheck } from '@/lib/features/debt/due-checks';
import { askEncoderWorker, stopEncoderWorker } from '@/lib/features/radar/encoder/worker';

async function checkPushes(pushes: DueCheck[]): Promise<void> {
  const { checkAndPost } = await import('@/lib/features/debt/check-pushes');
  await checkAndPost(pushes).catch(logError);
  // `readLog` is called only because it saves the unsaved log entries, which closing the document would lose.
  await readLog();
}

serveOffscreenTasks({ 'check-pushes': checkPushes, embed: askEncoderWorker, 'stop-encoder': stopEncoderWorker });
startLog('worker');
