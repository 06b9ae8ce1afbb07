/** The highlighter's name for each extension that is not itself a name that it knows. */
const LANGUAGES_BY_EXTENSION = new Map(
  Object.entries({
    bash: 'zsh ksh console',
    c: 'h',
    cpp: 'cc cxx hh hpp hxx c++ cu',
    csharp: 'c#',
    elixir: 'ex exs',
    go: 'golang',
    groovy: 'gradle jenkinsfile',
    hcl: 'tf tfvars',
    ini: 'cfg editorconfig properties',
    javascript: 'cjs mjs',
    json: 'json5 jsonc jsonl',
    makefile: 'mk',
    markdown: 'mdx',
    markup: 'csproj htm props svelte targets vue xaml',
    objectivec: 'm mm',
    perl: 'pl pm',
    powershell: 'ps1 psm1',
    protobuf: 'proto',
    python: 'pyi',
    ruby: 'gemfile gemspec rake rakefile',
    rust: 'rs',
    typescript: 'cts mts',
  }).flatMap(([language, extensions]) => extensions.split(' ').map((extension) => [extension, language] as const)),
);

/** Takes a path or a fence's label. A file with no extension, such as `Dockerfile`, goes by its name. */
export function languageOf(pathOrLabel: string): string {
  const extension = pathOrLabel.toLowerCase().split(/[./]/).at(-1) ?? '';
  return LANGUAGES_BY_EXTENSION.get(extension) ?? extension;
}
