// Works out from a regular expression how its matches can begin, so that a word list needs no keywords beside it.

/** The letters a to z, with a space for any other character. `^` alone stands for the start of the text. */
type Beginning = string;

interface Path {
  text: Beginning;
  /** Nothing more is known of what follows. */
  ended: boolean;
}

/** Longer beginnings tell lists apart no better, and there are many more of them. */
const LONGEST = 10;
const TOKEN = /\((?:\?(?::|<?[=!]))?|\[(?:\\.|[^\]\\])*\]|\\[pP]\{[^}]*\}|\\.|(?:[?*+]|\{[\d,]+\})\??|./gsu;
const QUANTIFIER = /^[?*+{]/;
const LOOKAROUND = /^\(\?[<=!]/;
/** A lookahead that rules out any further letter. */
const WORD_END = /^\(\?!\[\\(?:w|p\{L\})[^\]]*\]\)$/;

/** Every match begins with one of these. Where the pattern is too general to tell, that may be the empty one. */
export function beginningsOf({ source }: RegExp): Beginning[] {
  const tokens = (source.match(TOKEN) ?? []).reverse();
  return [...new Set(throughChoice(tokens, [{ text: '', ended: false }]).map(({ text }) => text))];
}

/** Each of these steps takes its part of the pattern off `tokens`, and leads the paths so far through it. */
function throughChoice(tokens: string[], paths: Path[]): Path[] {
  const after: Path[] = [];
  do after.push(...throughSequence(tokens, paths));
  while (tokens.pop() === '|');
  return after;
}

function throughSequence(tokens: string[], paths: Path[]): Path[] {
  const ended: Path[] = [];
  let going = paths;
  while (!['|', ')', undefined].includes(tokens.at(-1))) {
    const after = throughRepetition(tokens, going);
    ended.push(...after.filter((path) => path.ended));
    going = after.filter((path) => !path.ended);
  }
  return [...ended, ...going];
}

function throughRepetition(tokens: string[], paths: Path[]): Path[] {
  const once = throughAtom(tokens, paths);
  const quantifier = QUANTIFIER.test(tokens.at(-1) ?? '') ? tokens.pop() : undefined;
  if (!quantifier) return once;
  const taken = quantifier.startsWith('?') ? once : once.map(end);
  return /^(?:[?*]|\{0)/.test(quantifier) ? [...paths, ...taken] : taken;
}

function throughAtom(tokens: string[], paths: Path[]): Path[] {
  const token = tokens.pop() ?? '';
  if (LOOKAROUND.test(token)) {
    const endsWord = WORD_END.test(token + tokens.at(-1) + tokens.at(-2));
    throughChoice(tokens, []);
    return endsWord ? paths.map((path) => end(add(path, ' '))) : paths;
  }
  if (token.startsWith('(')) return throughChoice(tokens, paths);
  if (token === '^') return paths.map(() => ({ text: '^', ended: true }));
  if (token === '$') return paths.map((path) => end(add(path, ' ')));
  if (token === '\\b') return paths.map((path) => (/[a-z]$/.test(path.text) ? end(add(path, ' ')) : path));
  if (/^(?:\.|\[.+|\\\w.*)$/s.test(token)) return paths.map(end);
  const letters = token.replace(/^\\/, '').replace(/[^a-z]/g, ' ');
  return paths.map((path) => add(path, letters));
}

function add({ text }: Path, letters: string): Path {
  return { text: text + letters, ended: text.length + letters.length >= LONGEST };
}

function end({ text }: Path): Path {
  return { text, ended: true };
}
