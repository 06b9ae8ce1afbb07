// Measures what the production build costs. Progress goes to stderr, so that stdout is the table or the JSON alone.
import { execSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { type Figures, KEYS, type Key, parseKeys, rounded, tableOf } from './bench/figures';
import { MEASUREMENTS } from './bench/measurements';
import { runScript } from './support/run-script';

function parseRuns(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`--runs takes a whole number from 1, and was given "${text}".`);
  return Number(text);
}

function build(): void {
  console.error('Building…');
  // A build that quietly lacked the encoder would meet every target.
  execSync('npx wxt build', { stdio: ['ignore', 'ignore', 2], env: { ...process.env, RADAR_ENCODER: 'required' } });
}

async function measure(keys: Key[], runs: number | undefined): Promise<{ figures: Figures; details: string[] }> {
  const figures: Figures = {};
  const details: string[] = [];
  for (const { name, keys: measured, run } of MEASUREMENTS) {
    if (!measured.some((key) => keys.includes(key))) continue;
    console.error(`${name}…`);
    try {
      Object.assign(figures, await run({ runs, note: (line) => details.push(line) }));
    } catch (error) {
      // The other figures take minutes, and are still worth having.
      console.error(`${name} failed: ${error instanceof Error ? error.message : error}`);
      process.exitCode = 1;
    }
  }
  return { figures: rounded(figures, keys), details };
}

await runScript(async () => {
  const { values } = parseArgs({
    options: {
      json: { type: 'boolean' },
      only: { type: 'string' },
      runs: { type: 'string' },
      'skip-build': { type: 'boolean' },
    },
  });
  const keys = values.only === undefined ? KEYS : parseKeys(values.only);
  const runs = values.runs === undefined ? undefined : parseRuns(values.runs);
  if (!values['skip-build']) build();
  const { figures, details } = await measure(keys, runs);
  console.log(values.json ? JSON.stringify(figures) : ['', tableOf(figures, keys), '', ...details].join('\n'));
});
