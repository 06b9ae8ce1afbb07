// The debt check: the same on a forge and in a folder.
import { join, relative } from 'pathe';
import type { Change, Side } from '../../model/change';
import type { DebtResult, Skipped } from '../../model/debt';
import { SETTING } from '../../text/debt-settings';
import { findCrossings } from './analyzers/boundaries';
import { findEmptyCatches, findHastyRetries } from './analyzers/catches';
import { findComplexity } from './analyzers/complexity';
import { findCycles, importGraph } from './analyzers/cycles';
import type { Analysis, Finding } from './analyzers/finding';
import { findHandlers } from './analyzers/handlers';
import { findDroppedPromises } from './analyzers/promises';
import { findCostlyQueries } from './analyzers/queries';
import { findRuntimeRisks } from './analyzers/runtime';
import { findMissingTimeouts } from './analyzers/timeouts';
import { Evaluator } from './code/evaluator';
import { isSource, isTest } from './code/kinds';
import { moduleOf } from './code/module';
import { type Loading, loadProjects, type Project } from './code/project';
import { type Config, type ConfigReading, readConfig } from './config/config';
import { differenceOf, renamesIn } from './difference';
import { decideGate } from './gate';
import { creditOf } from './scoring';
import { toViolations } from './violations';

/** Cycles are found apart, since one is told from another by both sides' graphs. */
const ANALYZERS = [
  findCrossings,
  findRuntimeRisks,
  findCostlyQueries,
  findDroppedPromises,
  findEmptyCatches,
  findMissingTimeouts,
  findHastyRetries,
  findComplexity,
];

const CONFIG_NAMES = ['radar.yml', 'radar.yaml'];

const NOT_CHECKED: DebtResult = {
  gate: 'NOT_CHECKED',
  ...{ violations: [], fixed: [], growth: 0, score: 0, blockedBy: [], warnedBy: [] },
  ...{ filesChecked: 0, skipped: [], mistakes: [], explainTop: 0 },
};

export interface CheckOptions extends Loading {
  /** An ISO date, by which exceptions expire. */
  today: string;
  /** The folder that holds `radar.yml`, and that paths are given from. */
  root?: string;
}

export async function checkDebt(change: Change, { today, root = '', ...loading }: CheckOptions): Promise<DebtResult> {
  const shown = (path: string): string => (root ? relative(`/${root}`, `/${path}`) : path);
  const cut: Skipped[] = change.isCut ? [{ file: '', reason: 'file-cap' }] : [];
  const proposed = await mistakesProposed(change, root, today);
  if (!change.files.some(({ before, after }) => isSource(shown(after ?? before ?? ''))))
    return { ...NOT_CHECKED, skipped: [...cut, ...proposed] };

  const { file, reading } = await configOn('target', change, root, today);
  if (!reading) return { ...NOT_CHECKED, skipped: [{ file, reason: 'unfetched' }] };
  if (reading.mistakes) return { ...NOT_CHECKED, mistakes: reading.mistakes.map((each) => ({ file, ...each })) };
  const { config, notes } = reading;

  const projects = await loadProjects(change, { ...loading, isWanted: (path) => isSource(shown(path)) });
  const skipped = [
    ...cut,
    ...proposed,
    ...notes.map(({ line, message }): Skipped => ({ file, line, reason: 'setting', detail: message })),
    ...projects.skipped.map((each) => ({ ...each, file: shown(each.file) })),
  ];
  const isLoaded = ({ before, after }: Change['files'][number]): boolean =>
    after ? projects.head.modules.has(after) : projects.base.modules.has(before ?? '');
  const filesChecked = change.files.filter(isLoaded).length;
  if (!filesChecked) return { ...NOT_CHECKED, skipped };

  const [head, base] = [analysisOf(projects.head, config, shown), analysisOf(projects.base, config, shown)];
  const renames = renamesIn(change.files);
  const formerly = new Map([...renames].map(([before, after]) => [after, before]));
  const [headGraph, baseGraph] = [importGraph(head), importGraph(base)];
  const findingsOn = (side: Analysis, cycles: Finding[]): Finding[] =>
    enforced([...cycles, ...ANALYZERS.flatMap((analyzer) => analyzer(side))], side);
  const difference = differenceOf(
    findingsOn(
      head,
      findCycles(headGraph, head, baseGraph, (path) => formerly.get(path) ?? path),
    ),
    findingsOn(
      base,
      findCycles(baseGraph, base, headGraph, (path) => renames.get(path) ?? path),
    ),
    projects.head,
    renames,
  );
  const { isBlocking, ...verdict } = decideGate(difference, config);
  return {
    ...verdict,
    violations: toViolations(difference.added, head, isBlocking),
    fixed: difference.fixed.map((each) => ({
      rule: each.rule,
      file: shown(moduleOf(each.node).path),
      points: creditOf(each, config.scoring),
    })),
    growth: difference.growth,
    ...{ filesChecked, skipped, mistakes: [], explainTop: config.explainTop },
  };
}

function analysisOf(project: Project, config: Config, shown: Analysis['shown']): Analysis {
  const code = new Evaluator(project);
  const isProduct = ({ path }: { path: string }): boolean => !isTest(shown(path));
  const handlers = findHandlers([...project.modules.values()].filter(isProduct), code);
  return { project, modules: project.changed.filter(isProduct), code, config, handlers, shown };
}

function enforced(findings: Finding[], { config, shown }: Analysis): Finding[] {
  return findings.flatMap((finding) => {
    const level = config.levels[finding.rule] ?? finding.level;
    const file = shown(moduleOf(finding.node).path);
    // What a handler only reaches is a warning, whatever the rule's level.
    const isIndirect = finding.rule.endsWith('-in-handler') && finding.level === 'warn';
    if (level === 'off' || config.isExcepted(finding.rule, file) || file.startsWith('../')) return [];
    return isIndirect ? finding : { ...finding, level };
  });
}

async function configOn(
  side: Side,
  change: Change,
  root: string,
  today: string,
): Promise<{ file: string; reading?: ConfigReading }> {
  const found = await change.read(
    side,
    CONFIG_NAMES.map((name) => join(root, name)),
  );
  const at = found.findIndex((each) => !('missing' in each && each.missing === 'absent'));
  const [file = 'radar.yml', text = { text: '' }] = [CONFIG_NAMES[at], found[at]];
  if ('text' in text) return { file, reading: readConfig(text.text, today) };
  return text.missing === 'too-large'
    ? { file, reading: { mistakes: [{ line: 1, message: SETTING.tooLarge }] } }
    : { file };
}

/** The change's own `radar.yml` has no say, but a mistake in it is better heard of before the merge. */
async function mistakesProposed(change: Change, root: string, today: string): Promise<Skipped[]> {
  if (!change.files.some(({ after }) => CONFIG_NAMES.some((name) => join(root, name) === after))) return [];
  const { file, reading } = await configOn('head', change, root, today);
  return (reading?.mistakes ?? []).map(({ line, message }) => ({
    file,
    line,
    reason: 'setting',
    detail: SETTING.proposed(message),
  }));
}
