/** The JSON of a comment that is wrapped exactly as a hand-off must be. */
export const handoffIn = (comment) =>
  JSON.parse(/^<!-- OPEN-ORCHESTRA-HANDOFF -->\n```JSON\n([^`]+)\n```$/.exec(comment)[1]);
