import { getSystemErrorMap } from 'node:util';

/** Exit codes, as `diff` has them. */
export const DIFFERS = 1;
export const FAILED = 2;

/** The cause in words, without the name of the system call or of a temporary file. */
export function causeOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

/** Messages quote files and their names, which must not break the line or drive the terminal. */
export function oneLine(message: string): string {
  return message.trim().replace(/\p{Cc}+/gu, ' ');
}

/** Does `work`, and says in its error what was being done. */
export async function attempt<Result>(context: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${context}: ${causeOf(cause)}`, { cause });
  }
}
