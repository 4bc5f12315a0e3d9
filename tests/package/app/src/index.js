import * as korokoro from 'korokoro';
import * as scenes from 'korokoro/scenes';
import * as view from 'korokoro/view';
import { show } from './show.js';

show({ ...korokoro, ...scenes, ...view });
