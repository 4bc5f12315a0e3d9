#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { causeOf, FAILED, oneLine } from './errors.ts';
import { addReplay } from './replay.ts';
import { addRun } from './run.ts';
import { addScenes } from './scenes.ts';
import { addServe } from './serve.ts';

const EXAMPLES = `
Examples:
  korokoro run pile --balls 20000 --steps 600
  korokoro run my-scene.json --states states.csv --every 10
  korokoro run gas --record gas.json && korokoro replay gas.json
  korokoro serve`;

const complain = (message: string): void => void process.stderr.write(`korokoro: ${oneLine(message)}\n`);

const program = new Command('korokoro')
  .description('Simulates balls in two dimensions.')
  .version(version)
  .addHelpText('after', EXAMPLES)
  .configureOutput({ outputError: (message: string): void => complain(message.replace(/^error: /, '')) })
  .exitOverride();
for (const add of [addRun, addReplay, addScenes, addServe]) add(program);

// Whoever writes learns of a failure from the write itself.
for (const stream of [process.stdout, process.stderr]) stream.on('error', (): void => {});

try {
  await program.parseAsync();
} catch (error) {
  const reported = error instanceof CommanderError;
  if (!reported) complain(causeOf(error));
  process.exitCode = reported && error.exitCode === 0 ? 0 : FAILED;
}
