// Holds the import rules of docs/architecture.md. Biome forbids cycles.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { parseSync, Visitor } from 'vite';
import { expect, it } from 'vitest';

const FORGE = /^lib\/integrations\/forges\/(?!accounts|common|http|sync)([\w-]+)\//;
const PURE = /^lib\/(?:core\/(?:text|security\/masking)|features\/[\w-]+\/(?:engine|report|rules|comment|strings))\//;
const BROWSER_API =
  /\b(?:Date\.now|new Date\(\)|Math\.random|fetch\(|setTimeout|(?:browser|chrome|document|navigator|indexedDB)\.\w)/;
const STORED_SHAPES = /^lib\/core\/(?:database\/schema|outbox\/types|settings\/|backup\/)/;
const FOR_CONTENT_SCRIPT =
  /^(?:components\/pull-page\/|lib\/core\/(?:messaging|text)\/|lib\/integrations\/forges\/.*(?:urls|page-locators?)\.ts|webextension-polyfill|wxt\/)|\.css/;

const featureOf = (path) => /^(?:lib\/features\/|components\/(?=radar|backlog|debt|ai-review))([\w-]+)/.exec(path)?.[1];
const forgeOf = (path) => FORGE.exec(path)?.[1];

/** Each layer may import itself and those before it. */
const LAYERS = [
  'lib/core/',
  'lib/integrations/',
  'lib/features/',
  'components/',
  'entrypoints/',
  'tools/',
  'scripts/',
  'tests/',
];
const layerOf = (path) => LAYERS.findIndex((layer) => path.startsWith(layer));

/** Each says whether an import breaks the rule that names it. */
const IMPORT_RULES = {
  'a layer imports only those below it': ({ from, to, isType }) =>
    layerOf(to) > layerOf(from) && !(isType && STORED_SHAPES.test(from) && to.startsWith('lib/')),
  "only the backlog imports another feature: the radar's engine and encoder": ({ from, to }) =>
    featureOf(from) &&
    featureOf(to) &&
    featureOf(from) !== featureOf(to) &&
    !(featureOf(from) === 'backlog' && /^lib\/features\/radar\/(?:engine|encoder)\//.test(to)),
  'shared views know no feature, and shells only the radar': ({ from, to }) =>
    from.startsWith('components/') &&
    !featureOf(from) &&
    featureOf(to) &&
    (featureOf(to) !== 'radar' || from.startsWith('components/ui/')),
  'a forge is reached through the registries': ({ from, to }) =>
    forgeOf(to) &&
    forgeOf(to) !== forgeOf(from) &&
    !/^(?:lib\/integrations\/forges\/[\w-]+\.ts$|tools|scripts)/.test(from),
  'only writeComment opens a writer': ({ from, to }) =>
    to.endsWith('forges/writers.ts') && !from.endsWith('forges/write-comment.ts'),
};

function importsOf(from, source) {
  const imports = [];
  const collect = ({ source, importKind, exportKind }) => {
    if (!source) return;
    const specifier = source.value ?? '(computed)';
    const path = specifier.startsWith('.') ? posix.join(posix.dirname(from), specifier) : specifier.replace(/^@\//, '');
    const to = [`${path}.ts`, `${path}.tsx`, `${path}/index.ts`].find(existsSync) ?? path;
    imports.push({ from, to, isType: (importKind ?? exportKind) === 'type' });
  };
  const kinds = ['ImportDeclaration', 'ImportExpression', 'ExportAllDeclaration', 'ExportNamedDeclaration'];
  new Visitor(Object.fromEntries(kinds.map((kind) => [kind, collect]))).visit(parseSync(from, source).program);
  return imports;
}

const SOURCES = new Map(
  ['lib', 'components', 'entrypoints', 'tools', 'scripts']
    .flatMap((root) => readdirSync(root, { recursive: true }).map((file) => `${root}/${file.replaceAll('\\', '/')}`))
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => [file, readFileSync(file, 'utf8')]),
);
const IMPORTS = new Map([...SOURCES].map(([file, source]) => [file, importsOf(file, source)]));

/** The files and packages that run when these files are loaded, themselves included. */
function loadedBy(files) {
  const loaded = new Set(files);
  for (const file of loaded) for (const { to, isType } of IMPORTS.get(file) ?? []) if (!isType) loaded.add(to);
  return [...loaded];
}
const filesIn = (pattern) => [...SOURCES.keys()].filter((file) => pattern.test(file));
const brokenRules = (each) => Object.keys(IMPORT_RULES).filter((rule) => IMPORT_RULES[rule](each));

it.each(Object.keys(IMPORT_RULES))('%s', (rule) => {
  const broken = [...IMPORTS.values()].flat().filter(IMPORT_RULES[rule]);
  expect(broken.map(({ from, to }) => `${from} imports ${to}`)).toEqual([]);
});

it.each([
  ['lib/core/log/a.ts', "import type { X } from '@/lib/features/debt/types';"],
  ['lib/core/backup/a.ts', "import { x } from '@/lib/features/debt/store';"],
  ['lib/integrations/llm/a.ts', "export * from '../../features/debt/types';"],
  ['scripts/a.ts', "await import('@/tests/support/forges');"],
  ['lib/features/debt/a.ts', "import { judge } from '@/lib/features/radar/engine/judge';"],
  ['components/backlog/A.tsx', "import { RADAR } from '@/components/radar/strings';"],
  ['components/popup/A.tsx', "import { x } from '@/lib/features/backlog/store';"],
  ['lib/integrations/forges/gitlab/a.ts', "import { x } from '../github/client';"],
  ['lib/features/radar/scan/a.ts', "import { openWriter } from '@/lib/integrations/forges/writers';"],
])('would find the fault in %s: %s', (file, source) => {
  expect(importsOf(file, source).flatMap(brokenRules)).toHaveLength(1);
});

it('has every file in a layer', () => expect([...SOURCES.keys()].filter((file) => layerOf(file) < 0)).toEqual([]));

it('keeps the engine, the report and the rules free of the browser, the network and the clock', () => {
  const loaded = loadedBy(filesIn(PURE));
  expect(loaded).toContain('lib/core/utils/hash.ts');
  const isImpure = (file) =>
    BROWSER_API.test(SOURCES.get(file) ?? '') || ['idb', 'webextension-polyfill'].includes(file);
  expect(loaded.filter(isImpure)).toEqual([]);
});

it('sends every request through the guarded fetch, apart from those for its own files', () => {
  const callers = filesIn(/^(?:lib|components|entrypoints)\//).filter((file) =>
    /(?<![\w.])fetch\(/.test(SOURCES.get(file)),
  );
  expect(callers).toEqual(['lib/core/security/extension-file.ts', 'lib/core/security/guarded-fetch.ts']);
});

it('reaches Octokit only through the client, whose type hides the named methods that the build leaves out', () => {
  const imports = [...IMPORTS.values()].flat().filter(({ from }) => /^(?:lib|components|entrypoints)\//.test(from));
  const importers = imports.filter(({ to }) => to.startsWith('@octokit/')).map(({ from }) => from);
  expect(importers).toEqual(['lib/integrations/forges/github/client.ts']);
});

it('names no forge in the engine', () => {
  const namesForge = (file) => /['"`](?:github|gitlab|azure-devops)['"`]/.test(SOURCES.get(file));
  expect(filesIn(/radar\/engine\//).filter(namesForge)).toEqual([]);
});

it('loads no writer in a scan', () => {
  const loaded = loadedBy(filesIn(/\/(?:radar\/scan|forges\/sync)\//));
  expect(loaded).toContain('lib/integrations/forges/github/reader.ts');
  expect(loaded.filter((file) => /\/writers?\.ts$/.test(file))).toEqual([]);
});

it('loads no store and no network code in a view', () => {
  const views = filesIn(/^components\/(?!pull-page)/);
  expect(loadedBy(views).filter((file) => file === 'idb' || /\bfetch\(/.test(SOURCES.get(file) ?? ''))).toEqual([]);
});

it('loads neither the engine nor a reader in the popup', () => {
  const loaded = loadedBy(['entrypoints/popup/main.tsx']);
  expect(loaded).toContain('idb');
  expect(loaded.filter((file) => /engine\/judge|\/readers?\.ts$/.test(file))).toEqual([]);
});

it("loads onnxruntime only in the encoder's Worker", () => {
  const loadsRuntime = (file) => loadedBy([file]).some((loaded) => loaded.startsWith('onnxruntime-web'));
  expect(filesIn(/^entrypoints\//).filter(loadsRuntime)).toEqual(['entrypoints/encoder-worker.ts']);
});

it('loads only URLs, page locators, messaging and its own view in the content script', () => {
  const [, ...loaded] = loadedBy(['entrypoints/pull-page.content/index.ts']);
  expect(loaded).toContain('lib/integrations/forges/github/page-locator.ts');
  expect(loaded.filter((file) => !FOR_CONTENT_SCRIPT.test(file))).toEqual([]);
});
