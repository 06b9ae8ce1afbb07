import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parseSync, Visitor } from 'vite';
import { extensionArchive } from '@/scripts/zip/archives';
import { BUILD_FOLDER } from '@/tools/driver/launch';

interface Manifest {
  action: { default_popup: string };
  background: { service_worker: string };
  content_scripts: { js: string[] }[];
}

/** The size of all script that the popup, the content script and the worker load, in kB, and of the archive, in MB. */
export function measureBundles(): { popupGzipKb: number; contentGzipKb: number; workerKb: number; zipMb: number } {
  const read = (file: string): string => readFileSync(join(BUILD_FOLDER, file), 'utf8');
  const manifest: Manifest = JSON.parse(read('manifest.json'));
  const inPopup = read(manifest.action.default_popup).match(/(?<=")[^"]+\.js(?=")/g) ?? [];
  return {
    popupGzipKb: sizeInKb(inPopup, gzipSync),
    contentGzipKb: sizeInKb(
      manifest.content_scripts.flatMap(({ js }) => js),
      gzipSync,
    ),
    workerKb: sizeInKb([manifest.background.service_worker], Buffer.from),
    zipMb: extensionArchive(BUILD_FOLDER).length / 1e6,
  };
}

function sizeInKb(entries: string[], encode: (source: string) => Buffer): number {
  if (!entries.length) throw new Error('The build names no script to measure.');
  const files = new Set(entries.map((entry) => join(BUILD_FOLDER, entry)));
  let bytes = 0;
  // A set's loop also reaches what is added on the way.
  for (const file of files) {
    const source = readFileSync(file, 'utf8');
    bytes += encode(source).length;
    for (const path of importsOf(file, source))
      files.add(join(path.startsWith('/') ? BUILD_FOLDER : dirname(file), path));
  }
  return bytes / 1000;
}

function importsOf(file: string, source: string): string[] {
  const paths: string[] = [];
  const collect = (node: { source: { start: number; end: number } | null }): void => {
    if (!node.source) return;
    const written = source.slice(node.source.start, node.source.end);
    const path = /^["'`]([\w./-]+)["'`]$/.exec(written)?.[1];
    if (!path) throw new Error(`${file} imports ${written}, which cannot be followed.`);
    paths.push(path);
  };
  new Visitor({
    ImportDeclaration: collect,
    ImportExpression: collect,
    ExportAllDeclaration: collect,
    ExportNamedDeclaration: collect,
  }).visit(parseSync(file, source).program);
  return paths;
}
