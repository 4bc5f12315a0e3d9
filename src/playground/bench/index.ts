// The Benchmark view.
import { browserHost } from '../../bench/browser/host.ts';
import { findCapacities } from '../../bench/capacity.ts';
import { plural } from '../../bench/labels.ts';
import { type Result, race } from '../../bench/race.ts';
import { createReport, type Measurements, reportText } from '../../bench/report.ts';
import { button, h } from '../ui/dom.ts';
import { download } from '../ui/download.ts';
import { createJob, type Work } from '../ui/job.ts';
import { createBoard } from './board.ts';
import { createForm } from './form.ts';
import './style.css';

export function mount(root: HTMLElement): void {
  const { platform } = browserHost;
  const measured: Pick<Measurements, 'results' | 'capacities'> = { results: [], capacities: [] };
  const board = createBoard();
  const form = createForm(platform, (plan) => {
    if (measured.results.length === 0 && !busy) board.layOut(plan);
  });
  let busy = false;

  const save = button(
    'Export JSON',
    () => download('korokoro-benchmark.json', reportText(createReport(platform, measured)), 'application/json'),
    { disabled: true },
  );

  function show(rows: Partial<Measurements>): void {
    Object.assign(measured, rows);
    board.show(measured.results, measured.capacities);
    save.disabled = measured.results.length + measured.capacities.length === 0;
  }

  /** Two measurements at once would spoil each other. */
  const alone =
    (blockOther: (blocked: boolean) => void, work: Work): Work =>
    async (signal, onProgress) => {
      busy = true;
      blockOther(true);
      try {
        await work(signal, onProgress);
      } finally {
        busy = false;
        blockOther(false);
      }
    };

  const run = createJob(
    'Run benchmark',
    alone(
      (blocked) => search.block(blocked),
      async (signal, onProgress) => {
        const plan = form.read();
        board.layOut(plan);
        show({ results: [] });
        await race(browserHost, plan, { signal, onProgress, onRows: (results: Result[]) => show({ results }) });
      },
    ),
  );
  const search = createJob(
    'Find the most balls at 60 Hz',
    alone(run.block, async (signal, onProgress) => {
      const plan = form.read();
      const narrowed = { ...plan, scenes: plan.scenes.slice(0, 1), threads: plan.threads.slice(-1) };
      show({ capacities: [] });
      await findCapacities(browserHost, narrowed, { signal, onProgress, onRows: (capacities) => show({ capacities }) });
    }),
    { primary: false },
  );

  const memory = platform.sharedMemory ? '' : ' The page has no shared memory, so every engine gets one thread.';
  const sidebar = h(
    'aside',
    { class: 'sidebar' },
    h(
      'p',
      { class: 'quiet' },
      'Each engine steps the same scene in a worker, in turn. Keep this tab in front while it runs.',
    ),
    form.element,
    run.element,
    h(
      'div',
      { class: 'job' },
      search.element,
      h('p', { class: 'quiet' }, 'On the first scene chosen, with the most threads.'),
    ),
    save,
    h('p', { class: 'quiet' }, `This browser reports ${plural(platform.cores, 'core')}.${memory}`),
  );
  root.append(h('div', { class: 'view bench' }, sidebar, board.element));
  board.layOut(form.read());
}
