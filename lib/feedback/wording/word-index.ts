import { beginningsOf } from './beginnings';

const OTHER = 0;
const SYMBOLS = 27;
const A = 'a'.charCodeAt(0);

function symbolAt(text: string, at: number): number {
  const letter = at < text.length ? text.charCodeAt(at) - A + 1 : OTHER;
  return letter > 0 && letter < SYMBOLS ? letter : OTHER;
}

/** Tells in one pass over a text where each of many patterns could match. Their matches must not begin inside a word. */
export class WordIndex {
  /** A trie of beginnings. The child of a node for a symbol is at `node * SYMBOLS + symbol`, and 0 is none. */
  readonly #children: Uint16Array | Uint32Array;
  /** By node, the numbers of the patterns that can begin so. */
  readonly #patterns: (number[] | null)[] = [null];
  readonly #atStart: number[] = [];

  constructor(patterns: RegExp[]) {
    const children = new Map<number, number>();
    patterns.forEach((pattern, number) => {
      for (const beginning of beginningsOf(pattern)) {
        if (beginning === '^') {
          this.#atStart.push(number);
          continue;
        }
        let node = 0;
        for (let at = 0; at < beginning.length; at++) {
          const edge = node * SYMBOLS + symbolAt(beginning, at);
          node = children.get(edge) ?? this.#patterns.push(null) - 1;
          children.set(edge, node);
        }
        this.#patterns[node] = [...(this.#patterns[node] ?? []), number];
      }
    });
    const nodes = this.#patterns.length;
    this.#children = new (nodes < 2 ** 16 ? Uint16Array : Uint32Array)(nodes * SYMBOLS);
    for (const [edge, node] of children) this.#children[edge] = node;
  }

  /** Visits every place at which a pattern matches, and some at which it only begins to. */
  search(text: string, visit: (pattern: number, at: number) => void): void {
    for (const pattern of this.#atStart) visit(pattern, 0);
    for (let start = 0; start <= text.length; start++) {
      let node = 0;
      let at = start;
      do {
        const patterns = this.#patterns[node];
        if (patterns) for (const pattern of patterns) visit(pattern, start);
        node = this.#children[node * SYMBOLS + symbolAt(text, at++)] ?? 0;
      } while (node);
      while (symbolAt(text, start) !== OTHER) start++;
    }
  }
}
