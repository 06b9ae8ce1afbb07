// The grammars are large, so this file is only ever imported on demand.
import { refractor } from 'refractor';
import cmake from 'refractor/cmake';
import dart from 'refractor/dart';
import docker from 'refractor/docker';
import elixir from 'refractor/elixir';
import graphql from 'refractor/graphql';
import groovy from 'refractor/groovy';
import hcl from 'refractor/hcl';
import jsx from 'refractor/jsx';
import powershell from 'refractor/powershell';
import protobuf from 'refractor/protobuf';
import scala from 'refractor/scala';
import toml from 'refractor/toml';
import tsx from 'refractor/tsx';
import vim from 'refractor/vim';
import { languageOf } from './languages';

for (const grammar of [
  cmake,
  dart,
  docker,
  elixir,
  graphql,
  groovy,
  hcl,
  jsx,
  powershell,
  protobuf,
  scala,
  toml,
  tsx,
  vim,
])
  refractor.register(grammar);

/** A grammar can take far more than linear time, so longer code stays plain. */
const MAX_HIGHLIGHTED_CHARS = 12_000;
const MAX_HIGHLIGHTED_LINE_CHARS = 600;

/** A run of code. `kind` is the highlighter's name for it, such as `keyword`, followed by any aliases. */
export interface CodeSpan {
  text: string;
  kind?: string;
}

type SyntaxNode = ReturnType<typeof refractor.highlight>['children'][number];

/** Returns the spans of each line, or undefined if the language is unknown or the code too long. */
export function highlight(lines: string[], pathOrLabel: string): CodeSpan[][] | undefined {
  const [code, language] = [lines.join('\n'), languageOf(pathOrLabel)];
  const isTooLong =
    code.length > MAX_HIGHLIGHTED_CHARS || lines.some(({ length }) => length > MAX_HIGHLIGHTED_LINE_CHARS);
  if (isTooLong || !refractor.listLanguages().includes(language)) return undefined;

  const spans = refractor.highlight(code, language).children.flatMap((node) => flatten(node));
  // Some grammars rewrite their input, and what is shown must be exactly what was written.
  if (spans.map(({ text }) => text).join('') !== code) return undefined;
  const highlighted: CodeSpan[][] = [[]];
  for (const { text, kind } of spans)
    for (const [index, part] of text.split('\n').entries()) {
      if (index) highlighted.push([]);
      if (part) highlighted.at(-1)?.push({ text: part, kind });
    }
  return highlighted;
}

/** The innermost kind wins. */
function flatten(node: SyntaxNode, kind?: string): CodeSpan[] {
  if (node.type === 'text') return [{ text: node.value, kind }];
  if (node.type !== 'element') return [];
  const kinds = [node.properties.className].flat().filter((name) => name !== 'token');
  return node.children.flatMap((child) => flatten(child, kinds.join(' ')));
}
