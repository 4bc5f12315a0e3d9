import { createSimulation, createWorld, type Scene } from 'korokoro';
import { pile } from 'korokoro/scenes';
import { createView } from 'korokoro/view';

const scene: Scene = pile({ balls: 10 });
createView(document.createElement('canvas'), await createSimulation(scene));
const world = await createWorld(scene);
// @ts-expect-error A ball needs a radius.
world.addBall({ x: 0, y: 0 });
// @ts-expect-error A wall's id is no ball's.
world.getBall(world.addWall({ shape: 'circle', x: 0, y: 0, radius: 1 }));
