// Installs the npm packages, unless those in package-lock.json are already there.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const readPackages = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {});
const installed = readPackages('node_modules/.package-lock.json');
const missing = Object.entries(readPackages('package-lock.json')).some(
  ([path, { version, optional }]) => path !== '' && !optional && installed[path]?.version !== version,
);

// Without scripts, since this package's `prepare` would build it, and come back here.
if (missing) execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' });
