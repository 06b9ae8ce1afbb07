import type { Matter, Question } from './question';
import type { Signs } from './signs/signs';

/** By matter, setting and sign. `npm run train` writes them. */
export type Weights = Record<Matter, Record<string, Record<string, number | undefined> | undefined>>;

export function logistic(score: number): number {
  return 1 / (1 + Math.exp(-score));
}

/** The chance of at least one of several independent things. */
export function anyOf(chances: number[]): number {
  return 1 - chances.reduce((none, chance) => none * (1 - chance), 1);
}

/** One matter's weights, laid out so that a sign is looked up once, however many settings it is weighed in. */
class Table {
  readonly #rows = new Map<string, number>();
  readonly #columns = new Map<string, Float64Array>();

  constructor(settings: Weights[Matter]) {
    for (const name of Object.values(settings).flatMap((known = {}) => Object.keys(known)))
      if (!this.#rows.has(name)) this.#rows.set(name, this.#rows.size);
    for (const [setting, known = {}] of Object.entries(settings)) {
      const column = new Float64Array(this.#rows.size);
      for (const [name, weight = 0] of Object.entries(known)) column[this.#rows.get(name) ?? 0] = weight;
      this.#columns.set(setting, column);
    }
  }

  scoreOf(signs: Signs): number {
    let score = 0;
    let lookedUp: string[] = [];
    let rows: number[] = [];
    for (const [setting, names] of signs) {
      const column = this.#columns.get(setting);
      if (!column) continue;
      if (names !== lookedUp) [lookedUp, rows] = [names, this.#rowsOf(names)];
      for (const row of rows) score += column[row] ?? 0;
    }
    return score;
  }

  #rowsOf(names: string[]): number[] {
    const rows: number[] = [];
    for (const name of names) {
      const row = this.#rows.get(name);
      if (row !== undefined) rows.push(row);
    }
    return rows;
  }
}

const tables = new WeakMap<Weights[Matter], Table>();

/** The chance, from 0 to 1, that the answer is yes. Without weights, the rules' answer stands. */
export function chanceOf(question: Question, weights: Weights | null): number {
  const signs = weights && question.signs();
  if (!signs) return Number(question.byRule);
  const settings = weights[question.matter];
  let table = tables.get(settings);
  if (!table) {
    table = new Table(settings);
    tables.set(settings, table);
  }
  return logistic(table.scoreOf(signs));
}
