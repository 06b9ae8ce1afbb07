// A reply by e-mail carries the message that it answers, and often a signature. Neither is the writer speaking.

/** GitHub hides each address in a reply as `***@***.***`. Other forges leave it in angle brackets. */
const ADDRESS = /\*{3}@\*{3}|<[^\s<>@]{1,64}@[^\s<>]{1,255}>/;
/** A mail header such as "From:" or "差出人：", in any language. */
const HEADER = /^\**\p{L}{1,16} ?[:：]/u;
/** For example, "-----Original Message-----", or Outlook's line of underscores. */
const DIVIDER = /^(?:-{4,} ?\p{L}[\p{L} ]{2,40}-{4,}|_{20,})\s*$/u;
/** By convention a signature starts at two hyphens and a space. */
const SIGNATURE = /^-- $/;

/** Whether a line introduces the earlier message: "On Monday, Sam <address> wrote:", or the first of its headers. */
function startsEcho(line: string, next: string): boolean {
  if (line.startsWith('>')) return false;
  if (DIVIDER.test(line)) return HEADER.test(next);
  if (!ADDRESS.test(line)) return /^On .{10,200} wrote:\s*$/.test(line) && /\d:\d\d/.test(line);
  const isAttribution = /\d/.test(line) && (/[:：]\s*$/.test(line) || /^\p{L}+ ?:\s*$/u.test(next));
  return isAttribution || (HEADER.test(line) && HEADER.test(next));
}

/** Returns the Markdown without the signature, and with the earlier message as a quotation. */
export function withoutMailParts(source: string): string {
  const lines = source.split('\n');
  let isInCode = false;
  const isProse = lines.map((line) => {
    if (line.startsWith('```')) isInCode = !isInCode;
    return !isInCode;
  });
  const echoAt = lines.findIndex((line, at) => isProse[at] && startsEcho(line, lines[at + 1] ?? ''));
  const above = echoAt < 0 ? lines : lines.slice(0, echoAt);
  const signatureAt = above.findIndex(
    (line, at) => isProse[at] && (SIGNATURE.test(line) || (echoAt >= 0 && line === '--')),
  );
  const own = signatureAt < 0 ? above : above.slice(0, signatureAt);
  if (echoAt < 0) return own.join('\n');

  const echo = lines.slice(echoAt + 1);
  // Where the mail program marks what it quotes, the unmarked lines are answers written between the quotations.
  const isMarked = echo.slice(0, 3).some((line) => line.startsWith('>'));
  const answersEnd = echo.findIndex((line) => line.trimEnd() === '--');
  const rest = isMarked
    ? echo.slice(
        echo.findIndex((line) => line.startsWith('>')),
        answersEnd < 0 ? undefined : answersEnd,
      )
    : echo.map((line) => `> ${line}`);
  return [...own, '', ...rest].join('\n');
}
