// GitLab runs a line such as `/merge` as a quick action, if the slash is the line's first character. Its releases
// disagree on where code begins and ends, so no such line is left anywhere, and Markdown only decides how to change it.
import MarkdownIt from 'markdown-it';

/** A slash and one word. A path such as `/usr/bin` is no command. */
const COMMAND = /^[ \t]*\/[\p{L}\d_-]+(?:\s|$)/u;

const markdown = new MarkdownIt({ html: true });

/** Returns a text that runs no quick action, and that is rendered as the original would be. */
export function withoutQuickActions(body: string): string {
  // GitLab deletes carriage returns before it looks for commands, which could join one together.
  const lines = body.split(/\r\n?|\n/);
  const isCommand = (line = ''): boolean => COMMAND.test(line);
  if (!lines.some(isCommand)) return lines.join('\n');
  // The first line's indentation is no protection, since anything on the way may trim the text.
  const first = lines.findIndex((line) => line.trim());
  if (isCommand(lines[first])) lines[first] = lines[first]?.trimStart() ?? '';

  for (const { type, map, level, content } of markdown.parse(lines.join('\n'), {})) {
    const [start, end] = map ?? [0, 0];
    if (type === 'inline') {
      for (let index = start, backticks = 0; index < end; index++) {
        const line = lines[index] ?? '';
        // A backslash would show inside a code span that began on an earlier line.
        if (isCommand(line) && backticks % 2 === 0) lines[index] = line.replace('/', '\\/');
        backticks += line.match(/`+/g)?.length ?? 0;
      }
    } else if (type === 'fence' && level === 0 && !lines[start]?.startsWith(' ')) {
      // Markdown takes a fence's own indentation off each of its lines again.
      const block = lines.slice(start, start + content.replace(/\n$/, '').split('\n').length + 1);
      if (block.some(isCommand)) for (const [offset, line] of block.entries()) lines[start + offset] = ` ${line}`;
    }
  }
  return lines.map((line) => (line.startsWith('/') && isCommand(line) ? ` ${line}` : line)).join('\n');
}
