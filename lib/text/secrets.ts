// Masks what may be a secret, and keeps every line where it is. It would rather hide too much.

const MASK = '[masked]';
const NAME = String.raw`(?:secret|passw(?:or)?d|passphrase|\bpass|pass\b|pwd|token|(?:api|access|private|signing|encryption|license|client)[_-]?key|(?<!\be(?:vent)?\.|cache_?|sort_?|primary_?|foreign_?)(?:\bkey|(?<=_)key|key\b)|credential|authorization|\bauth(?!or)|cookie|salt|dsn|connection[_-]?string)`;

/** Too telling to be anything else, even beside no sign of assignment. */
const STRONG_NAME = '(?:secret|passw(?:or)?d|passphrase|token|api[_-]?key)';

const PATTERNS: [RegExp, string][] = [
  // The name and the value are two settings, as in Kubernetes and .NET.
  [
    new RegExp(
      String.raw`(\b(?:name|key)[:=] ?["']?[\w.:-]{0,60}${STRONG_NAME}\w{0,30}["']?\s{1,60}value[:=] ?["']?)[^\n"']{1,5000}`,
      'gi',
    ),
    `$1${MASK}`,
  ],
  // A setter, SQL, an XML element, a Dockerfile and a command line.
  ...[
    String.raw`(?:set|with)_?\w{0,30}${STRONG_NAME}\(["']`,
    String.raw`\b(?:password|identified by) '`,
    String.raw`<\w{0,30}${STRONG_NAME}>(?=[^\n<]{1,5000}<\/)`,
    String.raw`^(?:ENV|ARG) \w{0,60}${STRONG_NAME}\w{0,30} {1,9}["']?`,
    String.raw`--[\w-]{0,30}${STRONG_NAME} {1,9}["']?`,
  ].map((lead): [RegExp, string] => [
    new RegExp(String.raw`(${lead})(?![$-])[^\s"'][^\n"']{0,5000}?(?=["']|<\/| -|$)`, 'gim'),
    `$1${MASK}`,
  ]),
  // A string that is given to, compared with or the fallback of something with a telling name.
  [
    new RegExp(
      String.raw`(${NAME}\w{0,30}['"\]]{0,2}(?:[\s:&']{1,12}(?:static )?str(?:ing)?\??)?\s{0,40}(?::?=|:|=>|[!=]==?|\|\||\?\?)\s{0,80}(['"${'`'}]))(?:\\.|(?!\2)[^\n\\]){1,5000}`,
      'gi',
    ),
    `$1${MASK}`,
  ],
  [
    new RegExp(String.raw`(['"]\w{0,30}${NAME}\w{0,30}['"]\s{0,9},\s{0,40}(['"${'`'}]))(?:(?!\2).){1,5000}`, 'gi'),
    `$1${MASK}`,
  ],
  // The same without quotes, in a comment, a query or a connection string.
  [new RegExp(String.raw`(${NAME}\w{0,30}=)(?![$={>[]|[\w.]{1,99}\()[^\s'"${'`'}&;,)]{4,500}`, 'gi'), `$1${MASK}`],
  [new RegExp(String.raw`(\/\/.{0,80}?${NAME}\w{0,30}(?::| is| =) {0,9})(?=\S{0,99}\d)\S{6,500}`, 'gi'), `$1${MASK}`],
  [/(\w:\/\/[^\s:/@'"`]{0,200}:)[^\s/'"`]{1,500}(?=@)/g, `$1${MASK}`],
  [/\b((?:Bearer|Basic) )[\w.~+/=-]{8,}/g, `$1${MASK}`],
  [/(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]+/g, `$1${MASK}`],
  [
    /\b(?:(?:gh[pousr]|github_pat|npm|whsec|[srp]k_(?:live|test))_|(?:glpat|xox[a-z]|sk)-|A[KS]IA|AIza|SG\.|eyJ)[\w.-]{12,}/g,
    MASK,
  ],
];

const ARGUMENTS = String.raw`\((?:[^()]|\((?:[^()]|\([^()]{0,200}\)){0,300}\)){0,600}`;

/** Stretches of code in which any string may be a secret. */
const STRETCHES = [
  String.raw`\b(?:sign|verify|createHmac|create(?:de)?cipheriv|(?:hash|compare|pbkdf2|scrypt)(?:Sync)?|cookieParser|Sequelize)${ARGUMENTS}`,
  String.raw`${NAME}\w{0,30} {0,9}[:=] {0,9}(?:\[[^\]]{0,500}|Buffer\.from${ARGUMENTS}|[^\n;]{1,120}?(?:\|\||\?\?)\s{0,40}['"${'`'}].{1,500})`,
].map((source) => new RegExp(source, 'gi'));
const HARMLESS = /^(?:sha\d+|md5|aes-[\w-]+|hex|base64|utf-?8|\d+[smhd])$/i;

function maskStrings(stretch: string): string {
  return stretch.replace(/(['"`])((?:\\.|(?!\1)[^\n\\])*)(\1?)/g, (whole, opening, text, closing) =>
    !text || HARMLESS.test(text) ? whole : opening + MASK + closing,
  );
}

/** Long, and mixing letters with digits as no name does. */
function looksRandom(word: string): boolean {
  return (word.match(/\d[a-z]|[a-z]\d/gi)?.length ?? 0) >= 4;
}

export function maskSecrets(text: string): string {
  let isInKey = false;
  const withoutKeys = text.split('\n').map((line) => {
    const [begins, ends] = [line.search(/-----BEGIN [A-Z ]{0,30}PRIVATE KEY/), line.includes('-----END ')];
    const masked = isInKey ? MASK : begins < 0 ? line : line.slice(0, begins) + MASK;
    isInKey = (isInKey || begins >= 0) && !ends;
    return masked;
  });
  const withoutStrings = STRETCHES.reduce((masked, each) => masked.replace(each, maskStrings), withoutKeys.join('\n'));
  return PATTERNS.reduce((masked, [pattern, mask]) => masked.replace(pattern, mask), withoutStrings).replace(
    /[\w+/=-]{20,}/g,
    (word) => (looksRandom(word) ? MASK : word),
  );
}

const ENV_FILE = /(?:^|\/)(?:\.env(?:\.[\w.-]+)?|[\w.-]+\.env)$/i;
const SETTINGS_FILE = /(?:\.(?:ya?ml|ini|properties|toml|conf|cfg|npmrc|pypirc)|(?:^|\/)credentials)$/i;
const ANY_SETTING = /^([ \t#]{0,9}(?:export )?\w{1,200}[ \t]{0,9}=[ \t]{0,9})\S.*/gm;
const SECRET_SETTING = new RegExp(
  String.raw`^(.{0,200}?${NAME}\w{0,30}[ \t]{0,9}[:=][ \t]{0,9})(?![$'"[{|>]|(?:true|false|\d{1,5})$)\S.*`,
  'gim',
);

/** Files of settings also hold secrets without quotes. */
export function maskFile(path: string, text: string): string {
  const pattern = ENV_FILE.test(path) ? ANY_SETTING : SETTINGS_FILE.test(path) && SECRET_SETTING;
  return maskSecrets(pattern ? text.replace(pattern, `$1${MASK}`) : text);
}
