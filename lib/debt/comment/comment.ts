// The one comment, in a forge's Markdown.
import type { DebtExplanation, DebtResult, Violation } from '../../model/debt';
import { DEBT_RESULT as TEXT } from '../../text/debt-comment';
import { RULE_ADVICE } from '../../text/debt-rules';
import { asBlock, asCode, asProse, sealUrl } from '../../text/markdown';
import { statementOf } from './excerpt';

export const DEBT_MARKER = '<!-- pr-feedback-radar:debt -->';

/** GitHub, which takes the least, stops at 65,536. */
const LONGEST = 60_000;
const MOST_IN_FULL = 20;
const MOST_LEFT_OUT = 15;
const LONGEST_FIX = 3000;

export interface Setting {
  /** Absent in a terminal. */
  forge?: { commit: string; folds: boolean; linkTo(file: string, line: number): string };
  /** By violation id. */
  explanations?: ReadonlyMap<string, DebtExplanation>;
}

/** Every violation is listed. The more there are, the less is said of each. */
export function debtComment(result: DebtResult, setting: Setting = {}): string {
  const { violations } = result;
  const write = (inFull: number, linked: boolean, listed = violations.length): string => {
    const brief = violations
      .slice(inFull, listed)
      .map((each, index) => `${inFull + index + 1}. ${headline(each, linked ? setting : {})}`);
    return [
      ...opening(result, setting),
      ...violations.slice(0, inFull).flatMap((each, index) => ['---', ...entry(each, index + 1, setting)]),
      ...(brief.length ? ['---', brief.join('\n')] : []),
      ...(listed < violations.length ? [TEXT.more(violations.length - listed)] : []),
      ...closing(result, setting),
    ].join('\n\n');
  };
  const top = Math.max(5, result.explainTop);
  const fitting = [() => write(MOST_IN_FULL, true), () => write(top, true), () => write(top, false)].find(
    (each) => !setting.forge || each().length <= LONGEST,
  );
  if (fitting) return fitting();
  let listed = violations.length;
  while (listed > top && write(top, false, listed).length > LONGEST) listed = Math.floor(listed * 0.9);
  return write(write(top, false, listed).length > LONGEST ? 0 : top, false, listed);
}

function opening(result: DebtResult, { forge }: Setting): string[] {
  const { gate, violations, mistakes, skipped } = result;
  const isChecked = gate !== 'NOT_CHECKED';
  const detail = isChecked ? TEXT.gateDetail(result) : '';
  const verdict = { FAIL: '❌ Gate: FAIL', PASS: '✅ Gate: PASS', NOT_CHECKED: 'Gate: not checked' }[gate];
  const leftOut = [
    ...skipped
      .slice(0, forge ? MOST_LEFT_OUT : undefined)
      .map((each) => `- ${each.file && `${asCode(TEXT.place(each))}: `}${TEXT.why(each)}`),
    ...(forge && skipped.length > MOST_LEFT_OUT ? [`- ${TEXT.more(skipped.length - MOST_LEFT_OUT)}`] : []),
  ];
  return [
    ...(forge ? [DEBT_MARKER] : []),
    `## ${TEXT.title}${isChecked ? ` — ${TEXT.found(violations.length)}` : ''}`,
    `### ${verdict}${detail && ` — ${detail}`}`,
    isChecked ? TEXT.tally(result) : TEXT.notChecked(result),
    mistakes.map((each) => `- ${asCode(TEXT.place(each))}: ${each.message}`).join('\n'),
    ...(skipped.length ? [`**${TEXT.leftOut(skipped.length)}**`, leftOut.join('\n')] : []),
  ].filter(Boolean);
}

function closing({ violations }: DebtResult, { forge, explanations }: Setting): string[] {
  if (!forge) return [];
  const isExplained = violations.some(({ id }) => explanations?.has(id));
  return [
    '---',
    [TEXT.checked(asCode(forge.commit.slice(0, 8))), isExplained && TEXT.byModel, TEXT.advisory]
      .filter(Boolean)
      .join(' '),
  ];
}

function headline(violation: Violation, { forge }: Setting, number = ''): string {
  const place = asCode(TEXT.place(violation));
  const link = forge ? `[${place}](${sealUrl(forge.linkTo(violation.file, violation.line))})` : place;
  return `**${number}${violation.rule}** · ${link} · ${TEXT.severity(violation)}`;
}

function entry(violation: Violation, number: number, setting: Setting): string[] {
  const language = /\.[cm]?([jt]sx?)$/i.exec(violation.file)?.[1]?.toLowerCase() ?? '';
  const explanation = setting.explanations?.get(violation.id);
  const { reason, fix } = RULE_ADVICE[violation.rule];
  const advice = explanation
    ? [
        `**${TEXT.problem}** ${asProse(explanation.problem)}`,
        `**${TEXT.impact}** ${asProse(explanation.impact)}`,
        `**${TEXT.fix}** ${asProse(explanation.fix)}`,
        ...(explanation.code.trim() ? [asBlock(explanation.code.slice(0, LONGEST_FIX).trimEnd(), language)] : []),
      ]
    : [`**${TEXT.impact}** ${reason}`, `**${TEXT.fix}** ${fix}`];
  const summary = explanation ? TEXT.modelDetails : TEXT.details;
  return [
    headline(violation, setting, `${number}. `),
    violation.detail,
    asBlock(statementOf(violation), language),
    ...(setting.forge?.folds ? [`<details><summary>${summary}</summary>`, ...advice, '</details>'] : advice),
  ];
}
