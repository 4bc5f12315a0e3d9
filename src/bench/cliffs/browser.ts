import { plural } from '../labels.ts';
import type { Plan } from '../plan.ts';
import { isTiming } from '../race.ts';
import type { Finding } from '../report.ts';
import type { Runner } from '../runner.ts';
import { type CheckOptions, finding, ratio, scaled } from './check.ts';

async function meanTimes(runner: Runner, plan: Plan): Promise<number[]> {
  const results = await runner.run('race', plan, () => {});
  return results.map((result) => {
    if (isTiming(result)) return result.meanMs;
    throw new Error(result.error);
  });
}

/** The check `chromium`. */
export async function compareWithBrowser(
  node: Runner,
  browser: Runner,
  options: CheckOptions,
  onFinding: (finding: Finding) => void,
): Promise<void> {
  const threads = [1, 2];
  const balls = [scaled(10_000, options)];
  for (const scene of options.scenes) {
    const plan: Plan = { scenes: [scene], balls, threads, engines: ['korokoro'], rounds: options.rounds };
    const inBrowser = await meanTimes(browser, plan);
    const inNode = await meanTimes(node, plan);
    for (const [index, count] of threads.entries()) {
      const label = `${scene}, ${plural(count, 'thread')}`;
      onFinding(finding('chromium', ratio(label, [inBrowser[index], inNode[index]], 'at most', 1.2)));
    }
  }
}
