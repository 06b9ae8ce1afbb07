import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const FOLDER = resolve('training');
const ENVIRONMENT = join(FOLDER, '.venv');
const PYTHON = join(ENVIRONMENT, process.platform === 'win32' ? 'Scripts' : 'bin', 'python');
const REQUIREMENTS = join(FOLDER, 'requirements.txt');
/** A copy of the requirements that the environment was made from. */
const INSTALLED = join(ENVIRONMENT, 'requirements.txt');

function run(program: string, args: string[], failure: string): void {
  if (spawnSync(program, args, { cwd: FOLDER, stdio: 'inherit' }).status !== 0) throw new Error(failure);
}

function installPackages(): void {
  if (existsSync(INSTALLED) && readFileSync(INSTALLED).equals(readFileSync(REQUIREMENTS))) return;
  console.error(`Installing the Python packages in ${ENVIRONMENT}…`);
  const python = process.platform === 'win32' ? 'python' : 'python3';
  run(
    python,
    ['-m', 'venv', ENVIRONMENT],
    `Training needs Python 3.11 or later, as "${python}", with its venv module.`,
  );
  const install = ['-m', 'pip', 'install', '--quiet', '--requirement', REQUIREMENTS];
  run(PYTHON, install, 'The Python packages could not be installed. The lines above say why.');
  copyFileSync(REQUIREMENTS, INSTALLED);
}

/** Runs a Python module in the training folder, with the pinned packages. */
export function runPython(module: string, ...args: string[]): void {
  installPackages();
  run(PYTHON, ['-m', module, ...args], `"python -m ${module}" failed. The lines above say why.`);
}
