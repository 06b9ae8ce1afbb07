import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BASE_MODEL } from '@/tools/encoder/base-model';

interface Locked {
  version: string;
  license?: string;
  dev?: boolean;
  devOptional?: boolean;
  optional?: boolean;
}

const licenceText = (name: string): string => readFileSync(`scripts/zip/licences/${name}.txt`, 'utf8').trimEnd();

/** Our licence, and those of the packages and the model that may be in the build, which ask to travel with them. */
export function notices(): string {
  return [...packageNotices(), baseModelNotice()].join(`\n\n${'-'.repeat(80)}\n\n`);
}

function packageNotices(): string[] {
  const { packages }: { packages: Record<string, Locked> } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  return Object.entries(packages)
    .filter(([, { dev, devOptional, optional }]) => !dev && !devOptional && !optional)
    .map(([folder, { version, license = 'see below' }]) => {
      const name = folder.split('node_modules/').at(-1) || 'PR Feedback Radar';
      const texts = readdirSync(folder || '.')
        .filter((file) => /^(?:licen[cs]e|notice)/i.test(file))
        .sort()
        .map((file) => readFileSync(join(folder, file), 'utf8').trim());
      // ONNX Runtime's packages come without the text of their licence.
      if (name.startsWith('onnxruntime-')) texts.push(licenceText('onnxruntime'));
      return [`${name} ${version} (${license})`, ...texts].join('\n\n');
    });
}

function baseModelNotice(): string {
  const { repository, revision } = BASE_MODEL;
  return [
    `${repository} ${revision} (Apache-2.0)`,
    `The model and the tokenizer in encoder/ derive from https://huggingface.co/${repository}, by the authors of ` +
      'Sentence Transformers. They were changed: the upper layers and most of the vocabulary were removed, and the ' +
      'rest was fine-tuned, quantised and converted to ONNX.',
    licenceText('base-model'),
  ].join('\n\n');
}
