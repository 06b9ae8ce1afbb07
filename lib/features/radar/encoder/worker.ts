// The encoder has a Worker of its own, so that it holds up nothing else, and so that its memory can be given back.
import type { TextInput } from '@/lib/features/radar/engine/classifier/types';
import type { EncoderReply } from './types';

let worker: Worker | undefined;

/** Starts the Worker if need be. The caller waits for each reply before it sends the next input. */
export function askEncoderWorker(input: TextInput): Promise<EncoderReply> {
  return new Promise((resolve) => {
    worker ??= new Worker('/encoder-worker.js');
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      // A script that cannot be loaded gives a plain event, without a message.
      resolve({ failed: event.message ? 'stopped' : 'files' });
    };
    worker.postMessage(input);
  });
}

export async function stopEncoderWorker(): Promise<void> {
  worker?.terminate();
  worker = undefined;
}
