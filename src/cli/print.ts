// Writes to standard output and standard error, whose reader may leave at any time.
import { attempt } from './errors.ts';

/** Resolves when `data` has been taken: to false if the reader has gone, as `head` does. */
export async function send(stream: NodeJS.WritableStream, data: string | Uint8Array): Promise<boolean> {
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) => stream.write(data, done));
  if (error && error.code !== 'EPIPE') throw error;
  return !error;
}

export async function print(line: string, stream: NodeJS.WritableStream = process.stdout): Promise<void> {
  await attempt('Cannot write the output', (): Promise<boolean> => send(stream, `${line}\n`));
}
