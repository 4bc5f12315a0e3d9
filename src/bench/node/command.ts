// `npm run bench`.
import { fork } from 'node:child_process';
import { accessSync, constants, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { SCENE_NAMES } from '../cases.ts';
import { compareWithBrowser } from '../cliffs/browser.ts';
import type { CheckOptions } from '../cliffs/check.ts';
import { CHECK_NAMES, CHECK_TITLES, type CheckName } from '../cliffs/names.ts';
import { CAPACITY_COLUMNS, RACE_COLUMNS } from '../columns.ts';
import { messageOf } from '../host.ts';
import { defaultPlan, ENGINE_NAMES, type Plan, type PlanText, parseNames, parsePlan } from '../plan.ts';
import { isTiming } from '../race.ts';
import { createReport, type Finding, type Report, reportText } from '../report.ts';
import { type Runner, runnerOn } from '../runner.ts';
import { nodeHost } from './host.ts';
import { clearProgress, findingText, platformText, resultsText, showProgress } from './print.ts';

/** Opens headless Chromium for the length of `use`. */
export type WithBrowser = <Value>(use: (runner: Runner) => Promise<Value>) => Promise<Value>;

interface Flags extends PlanText {
  browser?: true;
  capacity?: true;
  cliffs?: string | true;
  scale?: string;
  json?: string;
}

function readFlags(): Flags {
  return new Command('npm run bench --')
    .description('Times Korokoro beside Box2D v3 and Rapier. See docs/benchmark.md.')
    .option('--scenes <names>', `of ${SCENE_NAMES.join(', ')} (default: all)`)
    .option('--balls <counts>', 'such as 1000,10k (default: 10000)')
    .option('--threads <counts>', 'such as 1,2,4 (default: 1, and the cores up to 8)')
    .option('--engines <names>', `of ${ENGINE_NAMES.join(', ')} (default: all)`)
    .option('--rounds <count>', 'repeats, of which each step counts at its fastest (default: 3)')
    .option('--browser', 'run in headless Chromium')
    .addOption(new Option('--capacity', 'find the most balls that hold 60 Hz').conflicts(['balls', 'rounds']))
    .addOption(
      new Option('--cliffs [checks]', `check Korokoro's targets: ${CHECK_NAMES.join(', ')} (default: all)`).conflicts([
        'balls',
        'threads',
        'engines',
        'browser',
        'capacity',
      ]),
    )
    .option('--scale <factor>', 'with --cliffs: multiplies every ball count, for a quick look (default: 1)')
    .option('--json <file>', 'also write the report to this file')
    .parse()
    .opts<Flags>();
}

function parseScale(text = '1'): number {
  const scale = Number(text);
  if (scale >= 0.001 && scale <= 2) return scale;
  throw new Error(`"${text}" will not do for scale: give a number from 0.001 to 2.`);
}

/** Finds out before a long run, and not after it, that its file cannot be written. */
function writablePath(file: string): string {
  // npm runs scripts in the project's root, and names the folder where the user typed the command.
  const path = resolve(process.env.INIT_CWD ?? '', file);
  accessSync(dirname(path), constants.W_OK);
  return path;
}

async function measure(runner: Runner, plan: Plan, capacity: boolean): Promise<Report> {
  console.log(`${platformText(runner.platform)}\n`);
  const rows = await runner.run(capacity ? 'capacity' : 'race', plan, showProgress).finally(clearProgress);
  console.log(resultsText(rows, capacity ? CAPACITY_COLUMNS : RACE_COLUMNS));
  if (!rows.every(isTiming)) process.exitCode = 1;
  return createReport(runner.platform, capacity ? { capacities: rows } : { results: rows });
}

/** A check gets a process of its own, so that no memory or garbage of another is counted. */
function runApart(name: CheckName, options: CheckOptions, onFinding: (finding: Finding) => void): Promise<void> {
  // A young generation this large is not collected while garbage is being counted.
  const execArgv = [
    '--expose-gc',
    ...(name === 'garbage' ? ['--min-semi-space-size=64', '--max-semi-space-size=64'] : []),
  ];
  const child = fork(new URL('./check.mjs', import.meta.url), [name, JSON.stringify(options)], { execArgv });
  child.on('message', onFinding);
  return new Promise((done, fail) => {
    child.on('error', fail);
    child.on('close', (code, signal) =>
      code === 0 ? done() : fail(new Error(`it ended with ${signal ?? `code ${code}`}`)),
    );
  });
}

async function checkCliffs(
  names: readonly CheckName[],
  options: CheckOptions,
  withBrowser: WithBrowser,
): Promise<Report> {
  console.log(platformText(nodeHost.platform));
  if (options.scale !== 1)
    console.log(`Ball counts are ${options.scale} of those named. The targets are for full size.`);
  const cliffs: Finding[] = [];
  const onFinding = (finding: Finding): void => {
    cliffs.push(finding);
    console.log(findingText(finding));
  };
  for (const name of names) {
    console.log(`\n${name}: ${CHECK_TITLES[name]}`);
    try {
      if (name !== 'chromium') await runApart(name, options, onFinding);
      else await withBrowser((browser) => compareWithBrowser(runnerOn(nodeHost), browser, options, onFinding));
    } catch (error) {
      console.error(`The check "${name}" failed: ${messageOf(error)}.`);
      process.exitCode = 1;
    }
  }
  console.log(`\n${cliffs.filter((finding) => finding.met).length} of ${cliffs.length} targets met.`);
  return createReport(nodeHost.platform, { cliffs });
}

function run(flags: Flags, withBrowser: WithBrowser): Promise<Report> {
  const { cores } = nodeHost.platform;
  const plan = parsePlan(flags, defaultPlan(cores));
  if (flags.cliffs !== undefined) {
    const names = flags.cliffs === true ? CHECK_NAMES : parseNames('checks', flags.cliffs, CHECK_NAMES);
    const options = { scenes: plan.scenes, rounds: plan.rounds, scale: parseScale(flags.scale), cores };
    return checkCliffs(names, options, withBrowser);
  }
  if (flags.scale !== undefined) throw new Error('--scale goes with --cliffs. Use --balls to choose sizes.');
  const use = (runner: Runner): Promise<Report> => measure(runner, plan, flags.capacity === true);
  return flags.browser ? withBrowser(use) : use(runnerOn(nodeHost));
}

export async function main(withBrowser: WithBrowser): Promise<void> {
  try {
    const flags = readFlags();
    const path = flags.json === undefined ? undefined : writablePath(flags.json);
    const report = await run(flags, withBrowser);
    if (path) writeFileSync(path, reportText(report));
  } catch (error) {
    console.error(`error: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
