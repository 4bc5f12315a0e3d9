// Installs a Chromium if there is none: Debian's package as root, otherwise Playwright's own.
import { findChromium } from './chromium.mjs';
import { installFromDebian, isRootOnDebian, run } from './programs.mjs';

if (!findChromium()) {
  if (isRootOnDebian()) installFromDebian('chromium');
  else run('npx playwright install chromium');
}
