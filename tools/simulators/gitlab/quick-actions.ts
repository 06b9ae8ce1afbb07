import MarkdownIt from 'markdown-it';

const COMMAND = /^\/[a-z_\d]+(?=\s|$)/gim;

/**
 * The quick actions that some release of GitLab would run. Older ones skip only what is between two lines of three
 * backticks. Newer ones parse the Markdown, and look in its top-level paragraphs.
 */
export function quickActionsIn(body: string): string[] {
  const text = body.replaceAll('\r', '').trim();
  const lines = text.split('\n');
  const paragraphs = new MarkdownIt({ html: true })
    .parse(text, {})
    .flatMap(({ type, level, map }) => (type === 'paragraph_open' && level === 0 && map ? lines.slice(...map) : []));
  const searched = [text.replace(/^```[\s\S]+?\n```$/gm, ''), ...paragraphs];
  return [...new Set(searched.flatMap((part) => part.match(COMMAND) ?? []))];
}
