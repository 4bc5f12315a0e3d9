// The script of the blank page that `npm run bench -- --browser` opens: nothing is drawn while it measures.
import { runnerOn } from '../runner.ts';
import { browserHost } from './host.ts';

Object.assign(globalThis, { runner: runnerOn(browserHost) });
