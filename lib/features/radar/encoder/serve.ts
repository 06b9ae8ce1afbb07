// The encoder's side of its Worker. Only this file and what it imports load onnxruntime.
import { readExtensionFile } from '@/lib/core/security/extension-file';
import { loadOnce } from '@/lib/core/utils/once';
import type { TextInput } from '@/lib/features/radar/engine/classifier/types';
import { loadEncoder } from './model';
import type { EncoderReply, FailureCause } from './types';

const load = loadOnce(() => loadEncoder((name) => readExtensionFile(`encoder/${name}`)));

/** onnxruntime's errors have no codes, so their text is all that there is to go by. */
function causeOf(error: unknown, otherwise: FailureCause): FailureCause {
  if (typeof WebAssembly === 'undefined' || /SIMD/.test(String(error))) return 'unsupported';
  return /out of memory|\bOOM\b|alloc/i.test(String(error)) ? 'memory' : otherwise;
}

export async function replyTo(input: TextInput): Promise<EncoderReply> {
  let isLoaded = false;
  try {
    const encoder = await load();
    isLoaded = true;
    const { sentences, unknownShare } = await encoder.embed(input);
    return { sentences: sentences.map((vector) => [...vector]), unknownShare };
  } catch (error) {
    return { failed: causeOf(error, isLoaded ? 'stopped' : 'files') };
  }
}
