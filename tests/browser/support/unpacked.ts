import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';

/** An archive's files in a new folder outside the checkout, for as long as it is in use. */
export function unpacked(archive) {
  const folder = mkdtempSync(join(tmpdir(), 'unpacked '));
  for (const [name, bytes] of Object.entries(unzipSync(archive))) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return { folder, [Symbol.dispose]: () => rmSync(folder, { recursive: true }) };
}
