// Finds the word lists that have an entry in a sentence, without trying each list at each word.
import { once } from '../once';
import * as cues from './cues';
import * as hints from './hints';
import { isAnywhere } from './patterns';
import { WordIndex } from './word-index';

const LISTS = Object.entries({ ...cues, ...hints }).map(([name, list]) => ({ name, list, indexed: isAnywhere(list) }));
const INDEXED = LISTS.filter(({ indexed }) => indexed).map(({ list }) => list);
const PLACES = new Map(INDEXED.map((list, place) => [list, place]));
const STICKY = INDEXED.map((list) => new RegExp(list, 'y'));
const index = once(() => new WordIndex(INDEXED));

/** A sentence as the word lists see it. */
export class Wording {
  /** The places in `INDEXED` of the lists that match. */
  #found: number[] | undefined;
  #names: string[] | undefined;

  constructor(readonly plain: string) {}

  has(list: RegExp): boolean {
    const place = PLACES.get(list);
    return place === undefined ? list.test(this.plain) : this.#search().includes(place);
  }

  /** The name of every list that has an entry in it. */
  get names(): string[] {
    this.#names ??= LISTS.filter(({ list }) => this.has(list)).map(({ name }) => name);
    return this.#names;
  }

  #search(): number[] {
    if (this.#found) return this.#found;
    const found: number[] = [];
    index().search(this.plain, (place, at) => {
      const list = STICKY[place];
      if (!list || found.includes(place)) return;
      list.lastIndex = at;
      if (list.test(this.plain)) found.push(place);
    });
    this.#found = found;
    return found;
  }
}
