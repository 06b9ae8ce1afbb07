import * as v from 'valibot';
import type { SendFailure } from '@/lib/core/outbox/outcome';
import { escapeUrl } from '@/lib/core/security/escape-markdown';
import { withoutStyleMarks } from '@/lib/core/text/style-marks';
import { SLACK_DESTINATION } from './address-patterns';
import { escapeHtml, type Markup, PLAIN, renderMessage } from './markup';
import { CONFIRMED, ERROR_CODE, type FailedSend, refused, type Service, unanswered } from './service';
import type { Message } from './types';

/** Slack truncates a longer message. */
const MAX_MESSAGE_CHARS = 40_000;

const MEMBER_ID = /^[UW]/;

/** "mrkdwn" is Slack's name for its own markup. */
const MRKDWN: Markup = {
  ...PLAIN,
  // Slack writes mentions and links in angle brackets, so escaping those keeps text from becoming either.
  escape: (text) => escapeHtml(withoutStyleMarks(text)),
  bold: (text) => `*${text}*`,
  link: (text, url) => `<${escapeHtml(escapeUrl(url))}|${text}>`,
  // An id that is not a member's belongs to a channel, which is linked in place of a team.
  mention: (id) => (MEMBER_ID.test(id) ? `<@${id}>` : `<#${id}>`),
  heading: (text) => `*${text}*`,
};

/** Maps Slack's error codes to causes. The first match wins. */
const CAUSES: [RegExp, SendFailure['cause']][] = [
  [/^missing_scope$/, 'missing-scope'],
  [/^restricted_action|^action_prohibited$|_denied$/, 'prohibited'],
  [/auth|token|account_inactive|no_service|no_active_hooks|no_team|team_disabled/, 'secret-rejected'],
  [/channel|is_archived|messages_tab_disabled|user_not_found|no_permission/, 'no-destination'],
  [/^rate_?limited$/, 'rate-limited'],
];

export function slackFailure(code: string): FailedSend {
  // After these errors, the message may still have been posted.
  if (/^(?:internal_error|fatal_error|request_timeout|service_unavailable)$/.test(code)) return unanswered(code);
  return refused(CAUSES.find(([pattern]) => pattern.test(code))?.[1] ?? 'rejected', code);
}

const messageBody = (message: Message) => ({
  text: renderMessage(message, MRKDWN),
  unfurl_links: false,
  unfurl_media: false,
});
const fits = (message: Message): boolean => messageBody(message).text.length <= MAX_MESSAGE_CHARS;

const PostResponse = v.object({ ok: v.literal(true) });
export const SlackError = v.object({ ok: v.literal(false), error: v.pipe(v.string(), v.regex(ERROR_CODE)) });

export const SLACK_BOT: Service = {
  fields: { secret: /^xoxb-[\w-]{8,250}$/, to: SLACK_DESTINATION },
  url: 'https://slack.com/api/chat.postMessage',
  headers: (secret) => ({ authorization: `Bearer ${secret}` }),
  body: (message, { to }) => ({ channel: to?.replace(/^#/, ''), ...messageBody(message) }),
  fits,
  outcome({ ok, status, json }) {
    if (v.is(PostResponse, json)) return CONFIRMED;
    if (v.is(SlackError, json)) return slackFailure(json.error);
    return ok ? unanswered() : refused('rejected', `HTTP ${status}`);
  },
};

export const SLACK_WEBHOOK: Service = {
  fields: { secret: /^https:\/\/hooks\.slack\.com\/services\/[\w/-]+$/i },
  body: messageBody,
  fits,
  outcome({ ok, status, text }) {
    if (ok) return text === 'ok' ? CONFIRMED : unanswered();
    return ERROR_CODE.test(text) ? slackFailure(text) : refused('rejected', `HTTP ${status}`);
  },
};
