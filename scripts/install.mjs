// Plain JavaScript with no imports from packages, because it runs before any are installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const installed = 'node_modules/.installed-lock.json';
const wanted = readFileSync('package-lock.json', 'utf8');

if (!existsSync(installed) || readFileSync(installed, 'utf8') !== wanted) {
  console.error('Installing packages…');
  // All of npm's output goes to stderr: the stdout of `evaluate` is data.
  const { status } = spawnSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error', {
    shell: true,
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(installed, wanted);
}
