// Finds the greetings, thanks, praise and names with which people open a comment. No classifier's tag tells these from
// a short statement of the problem. One that is missed here costs only room.
import type { Sentence } from '../text/sentences';
import type { Segment } from '../turn';

const GREETING = String.raw`(?:hi|hello|hey|hallo|hola|bonjour|salut|olá|ciao|привет|你好|您好|お疲れ様です|안녕하세요)(?: [^\s,!.]+)?`;
const THANKS =
  '(?:(?:many )?thanks(?! to)|thank you|thx|(?:vielen )?danke?|merci|gracias|obrigad[oa]|grazie|спасибо|谢谢|感谢|ありがとうございます|감사합니다)';
const APPROVAL = `(?:(?:concept |approach |tested |code review |re-?|ut|t|cr)?ack|lgtm|(?:overall,? |this |it )?looks? (?:really |pretty )?(?:good|great|fine)|sorry for)`;
const INTERJECTION =
  '(?:(?:very )?(?:nice|great|good|awesome|cool)(?: (?:work|job|catch|point|idea|one))?|hm+|oh|ah|ok|okay|sorry|btw)';
const HASH = String.raw`(?=[a-f]*\d)[\da-f]{7,40}`;
/** What may follow thanks or approval in the same clause. A reservation makes the clause part of the request. */
const REST_OF_CLAUSE = '(?:(?! (?:but|except|mod|modulo|once|if|after|please) )[^,.!?:;`，。、！？—]){0,45}';
const COURTESIES = new RegExp(
  String.raw`^(?:(?:${GREETING}|(?:${THANKS}|${APPROVAL})(?![a-z])${REST_OF_CLAUSE}|${INTERJECTION}|${HASH})(?:[,.!;，。、！—]+\s*(?:but,? )?|\s*(?::-?[)D]|:\w+:)?$)){1,4}`,
  'iu',
);
/** Matches a sentence that holds nothing but mentions, hashes, emoji, punctuation and a command for a bot. */
const NO_WORDS = /^(?:^[!/]\w+$|\/?cc\b|@[\w./-]+(?![\w./-])|\b[\da-f]{7,40}\b|:\w+:|[^\p{L}\d?？])*$/iu;
/** A line such as `In commit "Add a cache" (1a2b3c4)` only says where the comment applies. */
const COMMIT_HEADING = /^(?:in )?(?:commit )?(?:["“].*["”] \(?[\da-f]{7,40}\)?|[\da-f]{7,40} ["“(].*["”)])[:.]?$/i;
const LEADING_MENTIONS = /^(?:@[\w./-]*\w(?![\w'’/-])[\s,:，、：–—-]*)+/;
const LEADING_NAME = /^[^\s,:，、]+(?: [^\s,:，、]+)?[,:，、]\s*/;
const MAX_PREAMBLE_CHARS = 200;
const MIN_REST_CHARS = 20;

function withoutCourtesies(text: string): string {
  return text.replace(COURTESIES, '');
}

/** Whether a reader loses nothing if the sentence is left out. */
export function isPreamble({ text, plain }: Sentence): boolean {
  if (text.length > MAX_PREAMBLE_CHARS) return false;
  const rest = withoutCourtesies(plain.replace(LEADING_MENTIONS, ''));
  return COMMIT_HEADING.test(text) || (!text.includes('`') && NO_WORDS.test(rest));
}

/** A sentence from where its matter begins. `namings` tell whether it opens by addressing the viewer. */
export function withoutPreamble({ text, plain }: Sentence, namings: Segment['namings'] = []): string {
  const afterCourtesies = withoutCourtesies(text);
  const rest = withoutCourtesies(afterAddress(afterCourtesies, withoutCourtesies(plain), namings));
  if (NO_WORDS.test(rest) || !/[\p{L}\d]/u.test(rest)) return text;
  // A few words may make no sense without the courtesy, and both fit on the line.
  return rest.length < MIN_REST_CHARS ? afterAddress(text, plain, namings) : rest;
}

function afterAddress(text: string, plain: string, namings: Segment['namings']): string {
  const [first] = namings;
  if (first?.role === 'viewer' && first.by === 'named' && first.opens) return text.replace(LEADING_NAME, '');
  const mentions = LEADING_MENTIONS.exec(plain)?.[0] ?? '';
  const addressed = namings.slice(0, mentions.split('@').length - 1);
  if (!addressed.some(({ role }) => role === 'viewer')) return text;
  if (text.startsWith(mentions)) return text.slice(mentions.length);
  // A forge that shows a mention by name may put spaces in it, so its end is found by the words that follow it.
  const [following = ''] = plain.slice(mentions.length).split(/X|link|@/);
  return following.trim() ? text.slice(Math.max(0, text.indexOf(following))) : text;
}
