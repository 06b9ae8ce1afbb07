// How one comment points at another: by quoting it, or by a link.
import { leadsTo, perTurn, type Turn } from './discussion';

/** Words run together, for finding quotes whatever became of their formatting. */
function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^ -~]/.test(text) ? /[^\p{L}\d]+/gu : /[^a-z\d]+/g, '');
}

const lettersIn = perTurn(({ written }) => lettersOf(written.map(({ text }) => text).join('')));
const quotesIn = perTurn(({ quotes }) => new Map(quotes.map((quote) => [quote, lettersOf(quote)])));
/** Only a link with a number after its `#` or `=` can lead to a comment. */
const commentLinksIn = perTurn(({ links }) => links.filter((link) => /[#=][a-z_-]*\d/i.test(link)));

/** Whether a turn quotes an earlier one, or links it or its thread. */
export function refersTo(turn: Turn, earlier: Turn): boolean {
  if (!turn.links.length && !turn.quotes.length) return false;
  const comments = earlier.thread?.comments ?? [earlier.comment];
  return (
    commentLinksIn(turn).some((link) => comments.some(({ url }) => leadsTo(link, url))) ||
    turn.quotes.some((quote) => quotesFrom(turn, quote, earlier))
  );
}

/** Whether one of a turn's quotes is of an earlier turn. */
export function quotesFrom(turn: Turn, quote: string, earlier: Turn): boolean {
  const quoted = quotesIn(turn).get(quote) ?? '';
  // A quote of a word or two could come from anywhere, unless it is the whole comment.
  return quoted.length >= 8 ? lettersIn(earlier).includes(quoted) : quoted !== '' && lettersIn(earlier) === quoted;
}
