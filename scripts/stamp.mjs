// Lets a slow step of the build be skipped when nothing that it reads has changed.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const STAMPS = 'node_modules/.cache/korokoro';
const SOURCES = ['src', 'workers', 'scripts', 'index.html', 'vite.config.ts', 'tsconfig.json', 'package-lock.json'];

/** A hash of the names and contents of all files at or under `paths`. */
export function stampOf(paths) {
  const under = (path) => readdirSync(path, { recursive: true }).map((name) => join(path, name));
  const files = paths.flatMap((path) => (statSync(path).isFile() ? [path] : under(path)));
  const hash = createHash('sha256');
  for (const file of files.sort()) if (statSync(file).isFile()) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

/** Has `build` fill `folder`, unless that holds just what it made last time, from the same sources. */
export async function buildIfStale(folder, build) {
  const record = join(STAMPS, folder);
  const sources = stampOf([...SOURCES, 'package.json']);
  const stamp = () => sources + stampOf([folder]);
  if (existsSync(folder) && existsSync(record) && readFileSync(record, 'utf8') === stamp()) return;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  await build();
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(record, stamp());
}
