import { formatList } from '@/lib/core/text/grammar';
import { formatClock, formatDay } from '@/lib/core/text/times';
import type { Instant } from '@/lib/core/types/conversation';
import type { Cause, NoteCodes, Problem } from '@/lib/core/types/problem';
import { siteName } from './common/urls';
import type { NoteText, ProblemDescription } from './description-types';
import { FORGES } from './descriptions';

export const NEXT_SCAN_RETRIES = 'The next scan tries again.';
export const PROXY_OPTION = 'This server is behind a sign-in proxy';
const TOO_LARGE = 'That is more than the radar reads. Follow the pull request yourself, and remove it here.';

export const repositoryLimitText = (max: number): string => `A list holds at most ${max} repositories`;

const SHARED_NOTES: Record<NoteCodes['shared'], NoteText> = {
  'link-elsewhere': { text: 'A link led to another host' },
  'cookies-not-sent': {
    text: `If that is your company’s sign-in, tick “${PROXY_OPTION}” where you give the account’s token. If not, check the address`,
  },
  'cookies-refused': { text: 'Your sign-in there has probably run out. Open the site, sign in, then try again' },
  'certificate-not-sent': {
    text: `If it asks for a client certificate, open it once in a tab, and tick “${PROXY_OPTION}”`,
  },
  'no-active-account': { text: 'Its account is paused or disconnected', fix: 'Resume it, or connect it again.' },
  'changes-not-ready': { text: 'It has not worked out the changes yet' },
  'pushes-keep-coming': { text: 'New commits kept arriving while its files were listed' },
};

// A stored problem does not name its forge, so the wording of all forges is searched.
const FORGE_STRINGS = Object.values(FORGES).map(({ strings }) => strings);
const NOTES: Record<string, NoteText> = Object.assign({}, SHARED_NOTES, ...FORGE_STRINGS.map(({ notes }) => notes));

/**
 * The causes that arise only on a forge whose tokens belong to one owner (GitHub). That forge's `strings.ts` has their
 * wording.
 */
type OwnerCause = 'approval-pending' | 'public-only';

/** Ends the text with a full stop and a space, so that another sentence can follow. Returns '' for no text. */
function asSentence(text: string | undefined): string {
  return text ? `${text.replace(/\.$/, '')}. ` : '';
}

/** Says what went wrong and what to do about it. `sites` are all those that have this same problem. */
export function describeProblem(
  { cause, site, subject, detail, note, at }: Problem,
  now: Instant,
  sites = [site],
): ProblemDescription {
  const why = asSentence(note ? NOTES[note]?.text : detail);
  const noteFix = note && NOTES[note]?.fix;
  const host = formatList(sites.map(siteName));
  const hostIs = `${host} ${sites.length > 1 ? 'are' : 'is'}`;
  const name = subject.kind === 'search' ? 'your pull requests' : subject.name;
  const describeForForge = FORGE_STRINGS.map(({ problems }) => problems?.[cause]).find(Boolean);
  if (describeForForge) return describeForForge({ name, why, noteFix });

  // The type requires an entry for every cause except an `OwnerCause`, and lets any cause be looked up.
  const descriptions: Record<Exclude<Cause, OwnerCause>, () => ProblemDescription> &
    Partial<Record<OwnerCause, never>> = {
    'token-malformed': () => ({
      cause: 'That is not a token.',
      fix: 'Copy it again, whole and with nothing around it.',
      inSettings: true,
    }),
    'token-rejected': () => ({
      cause: `${name} does not accept the token.`,
      fix: 'It is mistyped, revoked or no longer valid. Create a new one and paste it whole.',
      inSettings: true,
    }),
    'token-expired': () => ({
      cause: `Your token for ${name} ${at ? `expired on ${formatDay(at, now)}` : 'has expired'}.`,
      fix: 'Create a new one and replace it. Your settings and history stay.',
      inSettings: true,
    }),
    'signed-out': () => ({
      cause: `This browser is not signed in to ${host}.`,
      fix: 'Sign in there, then try again.',
      linkLabel: 'Sign in',
    }),
    'proxy-page': () => ({
      cause: `A proxy or sign-in page answered in place of ${host}.`,
      fix: why.trim() || 'Open the site and get past that page, or ask whoever runs your network. Then try again.',
      linkLabel: 'Open the site',
      ...(note === 'cookies-not-sent' && { inSettings: true }),
    }),
    'other-user': () => ({
      cause: `This browser is now signed in to ${host} as somebody else.`,
      fix: `Sign in there as ${detail} again, or connect the account again.`,
      inSettings: true,
    }),
    'users-unconfirmed': () => ({
      cause: `The accounts on ${host} belong to ${detail}.`,
      fix: 'What they ask of each other is not listed. Confirm that all of them are you, or disconnect the others.',
      inSettings: true,
    }),
    'permission-missing': () => ({
      cause: `The browser does not let the radar reach ${host}.`,
      fix: 'The permission was refused or taken away. Allow it again.',
      inSettings: true,
    }),
    'sso-required': () => ({
      cause: `${subject.kind === 'account' ? 'An organisation' : name} is behind single sign-on (SSO).`,
      fix: 'Authorise the token for the organisation, then scan again.',
      linkLabel: 'Authorise the token',
    }),
    forbidden: () => ({
      cause: `The token may not read ${name}.`,
      fix: why + (noteFix ?? 'Give it read access to pull requests there, or replace it.'),
      linkLabel: 'Your tokens',
      inSettings: true,
    }),
    'not-found': () => ({
      cause: `${name} does not exist, or the token cannot see it.`,
      fix:
        subject.kind === 'account'
          ? 'Check the address, and that it is the right provider.'
          : `${note ? why : ''}Check the name. If it is private, give the token access to it. If it is gone, remove it.`,
      inSettings: true,
    }),
    'not-an-address': () => ({
      cause: `“${name}” is not a repository on ${host}.`,
      fix: 'Type its name, or paste its web, pull request or clone URL. A repository elsewhere needs an account there.',
    }),
    offline: () => ({
      cause: `${host} cannot be reached.`,
      fix: `Check your network, VPN or proxy, then try again. ${note ? why : ''}`.trim(),
    }),
    'rate-limited': () => ({
      cause: `You have reached the rate limit of ${host}.`,
      fix: `Scans resume at ${formatClock(at ?? now)}. If it happens often, scan less often.`,
    }),
    paced: () => ({
      cause: `${hostIs} being read slowly${detail ? `, with ${detail} to go` : ''}.`,
      fix: `The radar leaves half of your rate limit to you. It continues at ${formatClock(at ?? now)}, with what concerns you first.`,
    }),
    overloaded: () => ({
      cause: `${hostIs} down or overloaded.`,
      fix: at ? `Scans resume at ${formatClock(at)}.` : NEXT_SCAN_RETRIES,
    }),
    'cut-off': () => ({
      cause: `The connection to ${host} hung or broke${subject.kind === 'account' ? '' : ` while reading ${name}`}.`,
      fix: `${NEXT_SCAN_RETRIES} If it keeps happening, check your VPN or proxy.`,
    }),
    'timed-out': () => ({
      cause: `${host} took too long to answer${subject.kind === 'account' ? '' : ` about ${name}`}.`,
      fix: NEXT_SCAN_RETRIES,
    }),
    unavailable: () => ({
      cause: `${host} had a server error${subject.kind === 'account' ? '' : ` reading ${name}`}.`,
      fix: why + NEXT_SCAN_RETRIES,
    }),
    unreadable: () => ({
      cause: `The response about ${name} could not be understood.`,
      fix: `${why}If a proxy or a network sign-in page is in the way, get past it. ${NEXT_SCAN_RETRIES}`,
    }),
    'too-many': () => ({
      cause: 'That is more than the radar can follow.',
      fix: `${why}Choose fewer repositories.`,
      inSettings: true,
    }),
    'too-many-comments': () => ({
      cause: `${name} has more than ${detail} comments.`,
      fix: TOO_LARGE,
      inSettings: true,
    }),
    'disk-full': () => ({
      cause: 'The disk is full, so the radar cannot save what it reads.',
      fix: `Free some space. ${NEXT_SCAN_RETRIES}`,
    }),
    unexpected: () => ({
      cause: `Reading ${name} failed unexpectedly.`,
      fix: `${why}${NEXT_SCAN_RETRIES} If it keeps happening, please report it.`,
    }),
  };
  // A problem that an earlier release stored can have a cause that this one does not know.
  return (descriptions[cause] ?? descriptions.unexpected)();
}
