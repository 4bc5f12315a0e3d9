// Finds the Chromium that the browser tests drive.
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { findProgram } from './programs.mjs';

const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** The one named in CHROMIUM_PATH, or else one on PATH, or else Playwright's own; undefined if there is none. */
export function findChromium() {
  return findProgram('CHROMIUM_PATH', names) ?? [chromium.executablePath()].find((path) => existsSync(path));
}
