// Tells whether a sentence can be understood alone. A wrong "no" costs only room, so that is the answer when in doubt.

/** A shorter sentence has no room for a subject. */
const MIN_STANDALONE_CHARS = 22;
/** A pronoun that comes later than this most likely stands for something in its own sentence. */
const MAX_PRONOUN_OFFSET_CHARS = 48;
const ENGLISH = /\b(?:the|you|we|should|could|would|can|please|why|what|and|this|with|be)\b/i;
const CONNECTIVE =
  /^\W*(?:so|but|and|or|then|otherwise|instead|however|therefore|thus|hence|which|because|if (?:so|not)|e\.?g|i\.?e|for example)\b/i;
const PRONOUN =
  /\b(?:it|its|this|that|these|those|they|them|both|either|same|such|latter|former|one|there|above|think|thoughts|opinions?|preferences?|ideas?|fix|else|too(?=\W*$)|wdyt)\b/i;
/** These look like pronouns, but point at nothing that was said. */
const EMPTY_PRONOUN =
  /\b(?:this (?:PR|MR|pull request|patch|file)|(?:I|we) (?:don['’]t |do |also )?think(?: that)?|(?:is|are) there|there(?:['’]s| is| are)|(?:would|is) it (?:be|make|possible|worth)|it(?:['’]d| would| might| may) be)\b/gi;
const REPETITION =
  /\b(?:same|ditto|dito|idem|likewise|similarly|again|as (?:above|before|well)|see above|(?:here|this|these|one),? (?:too|as well)|(?:and|also) here|auch hier|hier auch|pareil|ici aussi|igual|lo mismo)\b|同上|同様|这里也|то же/i;
const OPENING_REPETITION = /^\W*(?:(?:and |the )?same|ditto|idem|likewise|similar(?:ly)?|as (?:above|before))\b/i;
const MAX_REPETITION_CHARS = 45;

function proseOf(sentence: string): string {
  return sentence
    .replace(/`[^`]*`/g, 'code')
    .replace(/@\S+/g, '')
    .trim();
}

/** Whether a sentence has a word that stands for something that was said before it. */
export function refersBack(sentence: string): boolean {
  const prose = proseOf(sentence);
  const pronoun = PRONOUN.exec(prose.replace(EMPTY_PRONOUN, ''));
  return (
    CONNECTIVE.test(prose) || isRepetition(prose) || (pronoun !== null && pronoun.index < MAX_PRONOUN_OFFSET_CHARS)
  );
}

/** Whether a sentence needs what was said before it. The cues are English, so a sentence in another language does. */
export function dependsOnContext(sentence: string): boolean {
  const prose = proseOf(sentence);
  return prose.length < MIN_STANDALONE_CHARS || !ENGLISH.test(prose) || isAfterthought(prose) || refersBack(prose);
}

/** Whether words only call on somebody, or point at a comment, as "Ping @name" does. */
export function isNudge(words: string): boolean {
  const rest = words.replace(/@\S+|\S*[#!]\d+ \(comment\)/g, '');
  return rest !== words && rest.trim().length < MIN_STANDALONE_CHARS;
}

/** Whether words say that an earlier comment applies here too. */
export function isRepetition(words: string): boolean {
  return OPENING_REPETITION.test(words) || (words.length <= MAX_REPETITION_CHARS && REPETITION.test(words));
}

/** Whether a sentence is only a bracket or a dash added to the one before. */
export function isAfterthought(sentence: string): boolean {
  return /^(?:[(（].*[)）]\.?$|[-–—,] )/.test(sentence);
}

/** Whether a sentence, given in its plain form, holds nothing but links and numbers. */
export function isReference(plain: string): boolean {
  return /link|\d/.test(plain) && !/\p{L}{2}|[?？]/u.test(plain.replaceAll('link', '').replaceAll('X', 'code'));
}

/** Whether a sentence announces what follows it. */
export function isLeadIn(sentence: string): boolean {
  return /[:：,]$/.test(sentence);
}

export function hasFinalStop(sentence: string): boolean {
  return /(?:[.!?…。！？؟]["'”)]*|[:;]-?[)(DP]|:\w+:|\p{Extended_Pictographic}\uFE0F?)$/u.test(sentence);
}
