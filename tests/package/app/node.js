import { createSimulation, createWorld } from 'korokoro';
import { pour } from 'korokoro/scenes';

const world = await createWorld(pour({ balls: 2000 }), { threads: 2 });
const sim = await createSimulation(pour({ balls: 2000 }), { threads: 2 });
for (const each of [world, sim.world]) {
  await each.step(20);
  console.log(`${(await each.stats()).threads} ${await each.hash()}`);
}
