import { distinctBy } from '@/lib/core/utils/distinct';
import type { Mentionable, ReplyRules } from '@/lib/integrations/forges/reply-types';

const ACCESS_FIX =
  'It needs the scope “Pull Request Threads: Read & write”, or on Server 2020 and earlier “Code: Read & write”.';

/** Matches code, which is left alone, or else an `@` that begins a word. */
const CODE_OR_AT = /(`+)[\s\S]*?\1|^ {0,3}(~{3,})[\s\S]*?\2|(?<![\p{L}\d_./\\])@/gmu;

/** Turns `@Full Name` and `@First` into a mention by id, unless two of the people share that name. */
function encodeMentions(text: string, people: Mentionable[]): string {
  const names = distinctBy(people, ({ id }) => id)
    .flatMap(({ id, handle }) => [...new Set([handle, handle.split(' ')[0] ?? ''])].map((name) => ({ id, name })))
    .filter(({ name }) => name)
    .sort((a, b) => b.name.length - a.name.length);
  let encoded = '';
  let position = 0;
  for (const { 0: match, index } of text.matchAll(CODE_OR_AT)) {
    if (match !== '@' || index < position) continue;
    const rest = text.slice(index + 1);
    const [named, next] = names.filter(
      ({ name }) =>
        rest.slice(0, name.length).toLowerCase() === name.toLowerCase() &&
        !/^[\p{L}\d_/-]/u.test(rest.slice(name.length)),
    );
    if (!named || next?.name.length === named.name.length) continue;
    encoded += `${text.slice(position, index)}@<${named.id.toUpperCase()}>`;
    position = index + 1 + named.name.length;
  }
  return encoded + text.slice(position);
}

export const azureDevOpsReplyRules: ReplyRules = {
  maxChars: 150_000,
  typedMention: ({ handle }) => `@${handle}`,
  encodeMentions,
  replyAccessFix: ACCESS_FIX,
  resolveAccessFix: ACCESS_FIX,
  accessHint: 'the scope “Pull Request Threads: Read & write”',
};
