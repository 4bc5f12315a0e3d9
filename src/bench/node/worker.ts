import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import { runTrial } from '../trial.ts';

if (parentPort) expose(runTrial, nodeEndpoint(parentPort as never));
