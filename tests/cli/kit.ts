import { spawn } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { test as base, vi } from 'vitest';

export const CLI = resolve('dist/cli.js');

export const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

/** Each test has an empty folder, in which it runs the built command. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern.
  cli: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), 'korokoro-'));
    const children = [];
    const launch = (program, args, env) => {
      const child = spawn(program, args, { cwd: folder, env: { ...process.env, ...env } });
      children.push(child);
      const seen = { stdout: '', stderr: '' };
      for (const name of ['stdout', 'stderr']) {
        child[name].setEncoding('utf8').on('data', (text) => {
          seen[name] += text;
        });
      }
      const done = new Promise((resolve) => child.on('close', (code) => resolve({ code, ...seen })));
      return { child, seen, done };
    };
    const start = (line, env) => launch(process.execPath, [CLI, ...line.split(' ').filter(Boolean)], env);
    const run = (line) => start(line).done;
    await use({
      start,
      run,
      /** In `script`, `korokoro` is the command. */
      shell: (script) => launch('bash', ['-c', `korokoro() { "${process.execPath}" "${CLI}" "$@"; }; ${script}`]).done,
      summary: async (line) => {
        const { code, stdout, stderr } = await run(`run ${line} --json`);
        if (code !== 0 || stderr) throw new Error(`Exit code ${code}: ${stderr}`);
        return JSON.parse(stdout);
      },
      path: (name) => join(folder, name),
      files: () => readdirSync(folder).sort(),
      read: (name) => readFileSync(join(folder, name), 'utf8'),
      write: (name, data) => writeFileSync(join(folder, name), data),
    });
    for (const child of children) child.kill('SIGKILL');
    rmSync(folder, { recursive: true });
  },
});
