import { createWorld } from '../node_modules/korokoro/dist/index.js';
import { pour } from '../node_modules/korokoro/dist/scenes.js';

const world = await createWorld(pour({ balls: 2000 }), { threads: 2 });
world.step(20);
postMessage({ threads: world.stats().threads, hash: world.hash() });
