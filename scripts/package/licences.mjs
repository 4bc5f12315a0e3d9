// Writes the licences of the packages that were bundled in.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

export function writeLicences(metafiles) {
  const inputs = metafiles.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const sections = [...folders].sort().map((folder) => {
    const { name, version, license, author } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    const text = file ? readFileSync(`${folder}/${file}`, 'utf8').trim() : `${license}, by ${author?.name ?? author}`;
    return `## ${name} ${version}\n\n${text}\n`;
  });
  writeFileSync('dist/LICENSES.md', ['# Bundled packages\n', ...sections].join('\n'));
}
