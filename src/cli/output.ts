// A file that is replaced whole or not at all: it is written under another name, which then takes its place.
import { randomUUID } from 'node:crypto';
import { constants, rmSync, statSync } from 'node:fs';
import { access, type FileHandle, open, realpath, rename } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { attempt } from './errors.ts';
import { send } from './print.ts';

export interface Output {
  /** Resolves to false if this is a pipe whose reader has gone. */
  write(data: string | Uint8Array): Promise<boolean>;
  /** Gets all the data onto the disk. */
  close(): Promise<void>;
  /** Puts the closed file in its place. */
  commit(): Promise<void>;
}

export const STANDARD_OUTPUT = '-';

/** The file that a write to `path` would reach, through any links. */
export async function targetOf(path: string): Promise<string> {
  return realpath(path).catch(async (): Promise<string> => join(await realpath(dirname(path)), basename(path)));
}

async function writeAll(file: FileHandle, data: string | Uint8Array): Promise<boolean> {
  try {
    await file.writeFile(data);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EPIPE') return false;
    throw error;
  }
}

const nothing = async (): Promise<void> => {};

async function openDraft(target: string, mode: number | undefined): Promise<Output> {
  const draft = join(dirname(target), `.korokoro-${randomUUID()}.tmp`);
  // However the program ends, no draft stays behind.
  process.once('exit', (): void => rmSync(draft, { force: true }));
  const file = await open(draft, 'wx');
  if (mode !== undefined) await file.chmod(mode);
  return {
    write: (data) => writeAll(file, data),
    close: () => file.sync().finally((): Promise<void> => file.close()),
    commit: () => rename(draft, target),
  };
}

async function openAny(path: string): Promise<Output> {
  if (path === STANDARD_OUTPUT) return { write: (data) => send(process.stdout, data), close: nothing, commit: nothing };
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory() || /[/\\]$/.test(path)) throw new Error('it is a folder');
  if (existing && !existing.isFile()) {
    // A device or a named pipe is written to, never replaced.
    const file = await open(path, 'w');
    return { write: (data) => writeAll(file, data), close: () => file.close(), commit: nothing };
  }
  if (existing) await access(path, constants.W_OK);
  return openDraft(await targetOf(path), existing?.mode);
}

/** Open it before the work begins, so that a bad path costs no time. Its errors name `path`. */
export async function openOutput(path: string): Promise<Output> {
  const context = `Cannot write ${path === STANDARD_OUTPUT ? 'the output' : path}`;
  const output = await attempt(context, (): Promise<Output> => openAny(path));
  return {
    write: (data) => attempt(context, (): Promise<boolean> => output.write(data)),
    close: () => attempt(context, output.close),
    commit: () => attempt(context, output.commit),
  };
}
