import { expose } from 'comlink';
import { runTrial } from '../trial.ts';

expose(runTrial);
