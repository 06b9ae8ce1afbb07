// Builds for each browser, and writes the archives that the stores take.
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { build } from 'wxt';
import { name, version } from '@/package.json';
import { runScript } from './support/run-script';
import { extensionArchive, sourceArchive } from './zip/archives';

function save(kind: string, archive: Uint8Array): string {
  const path = `.output/${name}-${version}-${kind}.zip`;
  writeFileSync(path, archive);
  return `${createHash('sha256').update(archive).digest('hex')}  ${path}`;
}

await runScript(async () => {
  // A store must never get a build that quietly lacks the encoder.
  process.env.RADAR_ENCODER = 'required';
  const sums: string[] = [];
  for (const browser of ['chrome', 'firefox']) {
    await build({ browser });
    sums.push(save(browser, extensionArchive(`.output/${browser}-mv3`)));
  }
  sums.push(save('sources', sourceArchive()));
  console.log(`\n${sums.join('\n')}`);
});
