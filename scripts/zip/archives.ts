// wxt's own archives hold the time of day and the disk's order of files, so no two are alike.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { zipSync } from 'fflate';
import { notices } from './notices';

type Files = Record<string, Uint8Array>;

/** Named one by one, so that a profile or a file of tokens that lies in the checkout is never handed in. */
const SOURCE_FOLDERS = [
  'assets',
  'components',
  'docs',
  'entrypoints',
  'lib',
  'models',
  'public',
  'scripts',
  'tests',
  'tools',
  'training',
];
const SOURCE_FILES = [
  '.gitignore',
  'biome.json',
  'CHANGELOG.md',
  'CONTRIBUTING.md',
  'LICENSE',
  'package-lock.json',
  'package.json',
  'playwright.config.ts',
  'README.md',
  'tsconfig.json',
  'vitest.config.ts',
  'wxt.config.ts',
];

/** In local time, because that is what an archive records. */
const FIXED_DATE = new Date(2000, 0, 1);

/** Leaves out what tools put there, such as `.DS_Store`, or Python's environment and caches in `training/`. */
function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== '__pycache__')
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return filesIn(path);
      return entry.isFile() ? [path] : [];
    });
}

function read(paths: string[], root: string): Files {
  return Object.fromEntries(paths.map((path) => [relative(root, path).replaceAll(sep, '/'), readFileSync(path)]));
}

function archive(files: Files): Uint8Array {
  const sorted = Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1));
  return zipSync(Object.fromEntries(sorted), { mtime: FIXED_DATE });
}

/** The build that the tests drive, less its `key`: a store gives its own, and refuses an archive that has one. */
export function extensionArchive(folder: string): Uint8Array {
  const { key: _, ...manifest }: Record<string, unknown> = JSON.parse(
    readFileSync(join(folder, 'manifest.json'), 'utf8'),
  );
  return archive({
    ...read(filesIn(folder), folder),
    'manifest.json': Buffer.from(JSON.stringify(manifest)),
    'LICENSES.txt': Buffer.from(notices()),
  });
}

/** What Mozilla's reviewers rebuild the extension from. It needs no git. */
export function sourceArchive(): Uint8Array {
  return archive(read([...SOURCE_FILES, ...SOURCE_FOLDERS.flatMap(filesIn)], '.'));
}
