// Where each awake ball can get to in this step, and which pairs of them can therefore meet.
import { gaugeOf } from './gauges';
import {
  BALL_LOADED,
  BALL_PUSHED,
  BALL_RANGE,
  Ball,
  CHUNK,
  Grid,
  HEADER,
  Header,
  Home,
  Link,
  MATERIAL_DRAGS,
  MATERIAL_FILTERS,
  Material,
  NONE,
  SWEEP_FILTERS,
  SWEEP_TRAILS,
  SWEEP_TRAVELS,
  Sweep,
  TRAIT_DRAGS,
  TRAIT_FAST,
  TRAIT_HALVED,
  TRAIT_JOINTED,
  TRAIT_LOADED,
  TRAIT_PUSHED,
  TRAIT_RANGED,
} from './layout';
import {
  ballAt,
  claim,
  clamp,
  greater,
  homeAt,
  lesser,
  linkAt,
  materialAt,
  materialOf,
  norm,
  pushAt,
  setWord,
  sweepAt,
  world,
} from './state';
import { plainExtent, trailMeets } from './trails';
import { dotOf, highHalves, lowHalves } from './vectors';

/** Every reach includes this many gauges, and the second times the restitution squared: a hit throws a bouncy ball further. */
const MARGIN: f64 = 0.1;
const BOUNCY_MARGIN: f64 = 0.15;
/**
 * A hit throws a slow ball about as far as a fast one. So the bouncy margin grows by this many radii, less half the stride.
 * It grows by at most twice the stride, as a ball at rest most likely lies among others at rest.
 */
const THROW: f64 = 0.23;
/**
 * A ball's own speed adds at most this many radii to its reach. The rest of it moves the centre of the reach, so a
 * crowd that flies together does not pair every ball with every other.
 */
const LONGEST_STRIDE: f64 = 2;
/**
 * Few balls are turned right back early in a step, so a reach lies around a point ahead of its ball, and is that much
 * smaller. This is the share of the stride, less the second times the restitution. A ball past the longest stride often
 * is turned back, so it loses its whole lean as its restitution nears 1.
 */
const LEAN: f64 = 0.4;
const BOUNCY_LEAN: f64 = 0.1;

/** The acceleration from gravity and from a force that was applied. */
export function accelerationX(slot: u32, ball: Ball, material: Material): f64 {
  return world.gravityX * material.gravityScale + (ball.flags & BALL_PUSHED ? pushAt(slot).x / ball.mass : 0);
}

export function accelerationY(slot: u32, ball: Ball, material: Material): f64 {
  return world.gravityY * material.gravityScale + (ball.flags & BALL_PUSHED ? pushAt(slot).y / ball.mass : 0);
}

export function angularAcceleration(slot: u32, ball: Ball, material: Material): f64 {
  if (!(ball.flags & BALL_PUSHED)) return 0;
  return pushAt(slot).torque / (material.inertiaFactor * ball.mass * ball.radius * ball.radius);
}

/** Whether a ball at rest would begin to move. */
// @inline
export function isAccelerated(slot: u32, ball: Ball): bool {
  const material = materialAt(ball.material);
  const x = accelerationX(slot, ball, material);
  const y = accelerationY(slot, ball, material);
  return x * x + y * y > material.deceleration * material.deceleration;
}

/** A home is larger than a sweep by this share. A ball is calm if it would take several steps to cross that. */
const SKIN: f32 = 0.3;
const CALM_STRIDE: f64 = 0.06;

// @inline
function inGridFrame(sweep: Sweep): v128 {
  return f64x2.sub(v128.load(changetype<usize>(sweep)), v128.load(world.grid, offsetof<Grid>('originX')));
}

// @inline
export function squaredWayHome(sweep: Sweep, home: Home): f64 {
  const way = f64x2.sub(inGridFrame(sweep), f64x2.promote_low_f32x4(v128.load64_zero(changetype<usize>(home))));
  return dotOf(way, way);
}

/** Makes a ball's sweep its home, and widens the sweep a little past it, for finding the home's pairs. */
export function settleBall(slot: u32): void {
  const sweep = sweepAt(slot);
  const home = homeAt(slot);
  v128.store64_lane(changetype<usize>(home), f32x4.demote_f64x2_zero(inGridFrame(sweep)), 0);
  const rounding = <f32>sqrt(squaredWayHome(sweep, home));
  home.extent = sweep.flags & SWEEP_TRAVELS ? -1 : sweep.extent * (1 + 0.99 * SKIN) - rounding;
  sweep.extent *= 1 + SKIN;
}

/** Not 0 if a ball is pushed or its gauge is halved. */
// @inline
function unusual(ball: Ball): u32 {
  return (ball.flags & BALL_PUSHED) | ball.halvings;
}

/** The balls that `sweepAlike` has found not to be calm. */
let restless: u32 = 0;

/** Sweeps the balls from `first` on, for as long as they are of one material and not unusual. Returns where it stopped. */
function sweepAlike(first: usize, end: usize, dt: f64): usize {
  const leader = ballAt(load<u32>(first));
  const material = materialAt(leader.material);
  const known = select<u32>(NONE, leader.material, unusual(leader));
  const fall =
    norm<f64>(accelerationX(load<u32>(first), leader, material), accelerationY(load<u32>(first), leader, material)) *
    dt *
    dt;
  const bounce = lesser<f64>(material.restitution, 1);
  const margin = (MARGIN + BOUNCY_MARGIN * bounce * bounce) * (gaugeOf(leader) / leader.radius);
  const lean = LEAN - BOUNCY_LEAN * bounce;
  const sharedLead = <f32>(lean * dt);
  const flags = select<u32>(SWEEP_FILTERS, 0, material.flags & MATERIAL_FILTERS);
  const sharedTraits =
    select<u32>(TRAIT_PUSHED, 0, leader.flags & BALL_PUSHED) |
    select<u32>(TRAIT_HALVED, 0, leader.halvings) |
    select<u32>(TRAIT_DRAGS, 0, material.flags & MATERIAL_DRAGS);
  let count = restless;
  let next = first;
  let ball = leader;
  do {
    const slot = load<u32>(next);
    const radius = ball.radius;
    const velocity = v128.load(changetype<usize>(ball), offsetof<Ball>('vx'));
    const sweep = sweepAt(slot);
    const stride = sqrt(dotOf(velocity, velocity)) * dt;
    let lead = sharedLead;
    let span = (1 - lean) * stride;
    let traits = sharedTraits | (<u32>((ball.flags & BALL_LOADED) !== 0) * TRAIT_LOADED);
    if (world.joints && ball.firstJoint !== NONE) traits |= TRAIT_JOINTED;
    store<u64>(changetype<usize>(sweep), 0, offsetof<Sweep>('travelX'));
    sweep.flags = flags;
    if (ball.flags >= BALL_RANGE) {
      traits |= TRAIT_RANGED;
      lead = 0;
      span = <f64>(ball.flags / BALL_RANGE) * radius;
    } else if (stride > LONGEST_STRIDE * radius) {
      const time = dt * ((LONGEST_STRIDE * radius) / stride);
      sweep.travelX = <f32>(ball.vx * (dt - time));
      sweep.travelY = <f32>(ball.vy * (dt - time));
      sweep.flags |= SWEEP_TRAVELS;
      traits |= TRAIT_FAST;
      lead = <f32>(LEAN * (1 - bounce) * time);
      span = (1 - LEAN * (1 - bounce)) * (LONGEST_STRIDE * radius);
    }
    const thrown = greater<f64>(lesser<f64>(THROW * radius - 0.5 * stride, stride + stride), 0);
    const reach = <f32>(span + (fall + margin * radius) + bounce * bounce * thrown);
    v128.store(
      changetype<usize>(sweep),
      f64x2.add(v128.load(changetype<usize>(ball)), f64x2.mul(f64x2.splat(lead), velocity)),
    );
    sweep.extent = <f32>radius + reach;
    const link = linkAt(slot);
    store<u64>(changetype<usize>(link), 0, offsetof<Link>('ballPairs'));
    link.traits = traits;
    link.reach = reach;
    link.lead = lead;
    setWord(world.parents, slot, slot);
    count += <u32>(stride > CALM_STRIDE * radius);
    next += 4;
    if (next === end) break;
    ball = ballAt(load<u32>(next));
  } while (!((ball.material ^ known) | unusual(ball)));
  restless = count;
  return next;
}

/**
 * For each ball that is listed from `first` up to `end`, sets its `Sweep` for a step of `dt`, and makes it an island of
 * its own with no pairs. Returns how many are not calm.
 */
export function sweepListed(first: usize, end: usize, dt: f64): u32 {
  restless = 0;
  for (let next = first; next < end; ) next = sweepAlike(next, end, dt);
  return restless;
}

/** Sweeps a chunk of the awake balls, and adds to `Header.restlessCount`. */
export function sweepChunk(chunk: u32, dt: f64): void {
  const end = min<u32>(world.awakeCount, (chunk + 1) * CHUNK);
  sweepListed(world.awake + 4 * chunk * CHUNK, world.awake + 4 * end, dt);
  claim(HEADER + offsetof<Header>('restlessCount'), restless);
}

// @inline
export function materialsMeet(a: Material, b: Material): bool {
  return (a.mask & b.category) !== 0 && (b.mask & a.category) !== 0;
}

/** Whether a point that goes from (x, y) by (dx, dy) comes within `distance` of the origin. */
export function passesWithin(x: f64, y: f64, dx: f64, dy: f64, distance: f64): bool {
  const square = dx * dx + dy * dy;
  const nearest = square > 0 ? clamp<f64>(-(x * dx + y * dy) / square, 0, 1) : 0;
  const nearestX = x + nearest * dx;
  const nearestY = y + nearest * dy;
  return nearestX * nearestX + nearestY * nearestY < distance * distance;
}

function comeWithin(a: Sweep, b: Sweep, distance: f64): bool {
  return passesWithin(a.x - b.x, a.y - b.y, <f64>a.travelX - b.travelX, <f64>a.travelY - b.travelY, distance);
}

/** For two sweeps without flags. */
// @inline
function plainSweepsMeet(a: Sweep, b: Sweep): bool {
  const apart = f64x2.sub(v128.load(changetype<usize>(a)), v128.load(changetype<usize>(b)));
  const distance = <f64>(a.extent + b.extent);
  return dotOf(apart, apart) < distance * distance;
}

/** The same for the sweeps at two addresses, as two bits. `distances` begins with the two sums of extents. */
// @inline
export function twoSweepsMeet(own: Sweep, first: usize, second: usize, distances: v128): u32 {
  const place = v128.load(changetype<usize>(own));
  const a = f64x2.sub(place, v128.load(first));
  const b = f64x2.sub(place, v128.load(second));
  const x = lowHalves(a, b);
  const y = highHalves(a, b);
  const distance = f64x2.promote_low_f32x4(distances);
  return i64x2.bitmask(f64x2.lt(f64x2.add(f64x2.mul(x, x), f64x2.mul(y, y)), f64x2.mul(distance, distance)));
}

/** Whether two awake balls are a pair. This test alone decides; a grid only proposes. */
export function sweepsMeet(slot: u32, other: u32): bool {
  const a = sweepAt(slot);
  const b = sweepAt(other);
  const flags = a.flags | b.flags;
  if (!flags) return plainSweepsMeet(a, b);
  if (!plainSweepsMeet(a, b) && !comeWithin(a, b, a.extent + b.extent)) return false;
  if (flags & SWEEP_FILTERS && !materialsMeet(materialOf(slot), materialOf(other))) return false;
  if (!(flags & SWEEP_TRAILS)) return true;
  return comeWithin(a, b, plainExtent(slot) + plainExtent(other)) || trailMeets(slot, other) || trailMeets(other, slot);
}
