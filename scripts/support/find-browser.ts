import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { Launcher } from 'chrome-launcher';

function installedBrowser(): string | undefined {
  const { CHROME_PATH } = process.env;
  if (CHROME_PATH && !existsSync(CHROME_PATH)) {
    throw new Error(
      `CHROME_PATH names ${CHROME_PATH}, which does not exist. Point it at Chrome or Chromium, or unset it.`,
    );
  }
  if (CHROME_PATH) return CHROME_PATH;
  try {
    return [...Launcher.getInstallations(), chromium.executablePath()].find((path) => existsSync(path));
  } catch {
    // On Linux the search throws when it finds nothing.
    return [chromium.executablePath()].find((path) => existsSync(path));
  }
}

/** The path of Chrome or Chromium, which is installed if there is none. */
export function findBrowser(): string {
  const installers = [
    ...(process.getuid?.() === 0 && existsSync('/usr/bin/apt-get')
      ? ['apt-get update && apt-get install -y chromium']
      : []),
    'npx playwright install chromium --no-shell',
  ];
  let browser = installedBrowser();
  for (const command of installers) {
    if (browser) break;
    console.error(`No Chrome or Chromium found. Running: ${command}`);
    spawnSync(command, {
      shell: true,
      stdio: ['ignore', 2, 2],
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
    browser = installedBrowser();
  }
  if (!browser)
    throw new Error('No browser could be installed. Install Chrome or Chromium, or set CHROME_PATH to one.');
  return browser;
}
