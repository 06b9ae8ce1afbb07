// The trained weights are files of the extension, so that no script has to carry them.
import { readExtensionFile } from '@/lib/core/security/extension-file';
import { loadOnce } from '@/lib/core/utils/once';
import { headsOf } from '@/lib/features/radar/engine/classifier/heads';
import { ngramClassifierOf } from '@/lib/features/radar/engine/classifier/ngram';
import { parseTensors } from '@/lib/features/radar/engine/classifier/tensors';

export const loadNgram = loadOnce(async () => ngramClassifierOf(await readExtensionFile('models/ngram.safetensors')));

export const loadEncoderHeads = loadOnce(async () =>
  headsOf(parseTensors(await readExtensionFile('models/encoder-heads.safetensors'))),
);
