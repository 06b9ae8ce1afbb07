import { CHINESE } from './languages/chinese';
import { FRENCH } from './languages/french';
import { GERMAN } from './languages/german';
import { GLOSSES, type Glossary } from './languages/glossary';
import { JAPANESE } from './languages/japanese';
import { PORTUGUESE } from './languages/portuguese';
import { SPANISH } from './languages/spanish';
import { TURKISH } from './languages/turkish';
import type { ProseSentence } from './prose';

const ENGLISH = new Set(
  `the this that these those and but it it's its you your be been are were not with for from if or at by there what why how
  which where when would could should shouldn't can does don't doesn't isn't can't have had needs need please thanks looks
  good like here just only same too maybe some any they them our about into because than then now all use add yes think
  i'll i've still more much instead already right new after before above below one fine lgtm that's seems make makes works
  agree done wrong up out first two using enough`.split(/\s+/),
);
/** English too, but also everyday words of other languages, so each counts for half. */
const SHARED = new Set("i i'm a an is in on of to we me my no as do so also has was will".split(' '));
/** Fewer words than this can be English without any of those. */
const ENOUGH_TO_TELL = 5;
/** Mentions, code, and anything else with a digit or a symbol inside it. */
const NOT_WORDS = /‹\w+›|@[\w/-]+|(?<![!-~])[!-~]*(?:\d|\w[._/=(]\w)[!-~]*/g;

function compile({ common, unspaced, ...cues }: Glossary) {
  const pattern = (source: string): RegExp =>
    new RegExp(unspaced ? source : `(?<![\\p{L}@-])(?:${source})(?![\\p{L}-])`, 'gu');
  const kinds = Object.keys(GLOSSES) as (keyof typeof GLOSSES)[];
  return {
    marks: pattern([common, ...Object.values(cues)].join('|')),
    cues: kinds.map((kind) => ({ cue: pattern(cues[kind]), english: GLOSSES[kind] })),
  };
}

const SPACED = [GERMAN, SPANISH, FRENCH, PORTUGUESE, TURKISH].map(compile);
const [JA, ZH] = [compile(JAPANESE), compile(CHINESE)];
const KANA = new RegExp(JAPANESE.common, 'gu');

type Language = ReturnType<typeof compile>;

function languageOf(text: string): Language | 'english' | 'unknown' {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const words = text.match(/[\p{L}\p{M}']+/gu) ?? [];
  const english = words.reduce((sum, word) => sum + (ENGLISH.has(word) ? 1 : SHARED.has(word) ? 0.5 : 0), 0);
  if (count(/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/gu) > english * 2) return count(KANA) ? JA : ZH;
  const inOtherScript = words.filter((word) => word.length > 1 && !/\p{Script=Latin}/u.test(word)).length;
  if (inOtherScript >= Math.max(english, words.length / 3) && inOtherScript > 0) return 'unknown';
  if (english > words.length / 3) return 'english';

  const [best] = SPACED.map((language) => ({ language, marks: count(language.marks) })).sort(
    (a, b) => b.marks - a.marks,
  );
  if (best && best.marks > english && best.marks >= Math.min(2, words.length / 3) && best.marks >= words.length / 5)
    return best.language;
  const hasEnglishEndings = words.some((word) => /..(?:ed|ly)$/.test(word));
  return words.length >= ENOUGH_TO_TELL && english < words.length / 8 && english <= 1 && !hasEnglishEndings
    ? 'unknown'
    : 'english';
}

/** Tells whether a comment is in English, and if not, puts the English cue in place of each cue of its language. */
export function readLanguage(sentences: ProseSentence[]): { english: boolean; sentences: ProseSentence[] } {
  const language = languageOf(sentences.map(({ plain }) => plain.replace(NOT_WORDS, '')).join(' '));
  if (typeof language === 'string') return { english: language === 'english', sentences };
  const gloss = (plain: string): string =>
    language.cues
      .reduce((text, { cue, english }) => text.replace(cue, ` ${english} `), plain)
      .replace(/\s+/g, ' ')
      .trim();
  return { english: false, sentences: sentences.map((each) => ({ ...each, plain: gloss(each.plain) })) };
}
