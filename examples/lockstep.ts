// Two peers run one game. Each hears of the other's inputs late, rolls back, and ends on the same hash.
import { type Command, createWorld, type Scene, type World } from 'korokoro';

interface Input {
  step: number;
  player: number;
  commands: Command[];
}

class Peer {
  readonly world: World;
  rollbacks = 0;
  private readonly inputs: Input[] = [];
  /** The state before each recent step. */
  private readonly saved = new Map<number, Uint8Array>();

  constructor(world: World) {
    this.world = world;
  }

  /** Inputs of one step are applied in the order of their players, whichever arrived first. */
  receive(input: Input): void {
    this.inputs.push(input);
    this.inputs.sort((first, second) => first.player - second.player);
    const now = this.world.stats().step;
    const before = this.saved.get(input.step);
    if (!before) return;
    this.rollbacks++;
    this.world.restore(before);
    while (this.world.stats().step < now) this.advance();
  }

  advance(): void {
    const step = this.world.stats().step + 1;
    this.saved.set(step, this.world.snapshot());
    this.saved.delete(step - 30);
    this.world.apply(this.inputs.filter((input) => input.step === step).flatMap((input) => input.commands));
    this.world.step();
  }
}

const scene: Scene = {
  walls: [{ shape: 'circle', x: 0, y: 0, radius: 2, hollow: true }],
  balls: Array.from({ length: 50 }, (_, i) => ({ x: (i % 10) / 4 - 1, y: Math.floor(i / 10) / 4, radius: 0.1 })),
};
export const peers = [
  new Peer(await createWorld(scene, { threads: 1 })),
  new Peer(await createWorld(scene, { threads: 2 })),
];
const balls = peers[0].world.ids('ball');

const inTransit: { arrives: number; to: Peer; input: Input }[] = [];
for (let step = 1; step <= 200; step++) {
  for (const [player, peer] of peers.entries()) {
    if (step > 180 || step % (10 + player) !== 0) continue;
    const kick: Command = { type: 'applyImpulse', id: balls[player], impulse: { x: 0.1 - 0.2 * player, y: 0.1 } };
    const input = { step, player, commands: [kick] };
    peer.receive(input);
    inTransit.push({ arrives: step + 3 + 5 * player, to: peers[1 - player], input });
  }
  for (const { arrives, to, input } of inTransit) if (arrives === step) to.receive(input);
  for (const peer of peers) peer.advance();
}

export const hashes = peers.map((peer) => peer.world.hash());
for (const [player, peer] of peers.entries()) {
  console.log(`Peer ${player} rolled back ${peer.rollbacks} times and ends on ${hashes[player]}`);
  peer.world.dispose();
}
