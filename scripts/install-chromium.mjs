// Installs a Chromium if there is none: Debian's package as root, otherwise Playwright's own.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { findChromium } from './chromium.mjs';

const run = (command) =>
  execSync(command, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
const isDebian = () => existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

if (!findChromium()) {
  if (process.getuid?.() === 0 && isDebian()) {
    run('apt-get update -qq');
    run('apt-get install -y -qq --no-install-recommends chromium');
  } else {
    run('npx playwright install chromium');
  }
}
