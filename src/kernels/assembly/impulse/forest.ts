// Solves all rods and taut ropes of a forest at once, in linear time.
//
// From the leaves up, each tie folds its child into its parent: with W a knot's 2×2 response and n the normal, the tie
// has the response S = nᵀW_a n + nᵀW_b n, and leaves the parent with W_b - (W_b n)(W_b n)ᵀ / S. From the roots down,
// each tie then takes its impulse, less what the parent's other impulses have done for it.
import { JOINT_ROPE } from '../layout';
import { clamp, greater, lesser } from '../state';
import { add, mul, xOf, yOf } from '../vectors';
import { MOTION, VELOCITY } from './body';
import { perSubstep, substep } from './clock';
import { part } from './records';
import { KNOT, Knot, measureTie, TIE, Tie, tieAt } from './ties';

/** A substep takes out this share of a tie's stretch. */
const CORRECTION: f64 = 0.2;
/** A tie is kept within this share of its length by position. */
const MOST_STRETCH: f64 = 0.003;
/** Ropes that go slack or taut change the system, which is then solved again. */
const PASSES: u32 = 4;

/** How fast a tie grows. */
// @inline
export function stretchRate(tie: Tie): f64 {
  const a = tie.a.body.velocity;
  const b = tie.b.body.velocity;
  return tie.normalX * (<f64>xOf(a) - <f64>xOf(b)) + tie.normalY * (<f64>yOf(a) - <f64>yOf(b));
}

/** How fast it should shrink. A slack rope may take up its slack. */
// @inline
export function shrinkRate(tie: Tie, share: f64): f64 {
  const slack = tie.joint.kind === JOINT_ROPE && tie.stretch < 0;
  return (slack ? 1 : share) * tie.stretch * perSubstep;
}

/** Makes the ties active that carry load or are about to, and returns whether any of them was not. */
function chooseActive(share: f64): bool {
  let changed = false;
  for (let address = part.ties; address < part.looseTies; address += TIE) {
    const tie = tieAt(address);
    const active = tie.joint.kind !== JOINT_ROPE || tie.impulse > 0 || stretchRate(tie) + shrinkRate(tie, share) > 0;
    changed = changed || active !== tie.active;
    tie.active = active;
  }
  return changed;
}

/** With `moving` the knots have their velocities; otherwise the solve is for displacements. */
function loadKnots(moving: bool): void {
  for (let address = part.knots; address < part.knotsEnd; address += KNOT) {
    const knot = changetype<Knot>(address);
    knot.responseXX = xOf(knot.body.response);
    knot.responseXY = 0;
    knot.responseYY = knot.responseXX;
    knot.vx = moving ? xOf(knot.body.velocity) : 0;
    knot.vy = moving ? yOf(knot.body.velocity) : 0;
    knot.impulseX = 0;
    knot.impulseY = 0;
  }
}

/** The tie is to shrink by `shrink`. */
function fold(tie: Tie, shrink: f64): void {
  const child = tie.a;
  const parent = tie.b;
  const x = tie.normalX;
  const y = tie.normalY;
  const gainX = parent.responseXX * x + parent.responseXY * y;
  const gainY = parent.responseXY * x + parent.responseYY * y;
  const ofChild = child.responseXX * x * x + 2 * child.responseXY * x * y + child.responseYY * y * y;
  const mass = 1 / (ofChild + gainX * x + gainY * y + tie.compliance);
  tie.excess = mass * (x * (child.vx - parent.vx) + y * (child.vy - parent.vy) + shrink);
  tie.gainX = mass * gainX;
  tie.gainY = mass * gainY;
  parent.vx += gainX * tie.excess;
  parent.vy += gainY * tie.excess;
  parent.responseXX -= tie.gainX * gainX;
  parent.responseXY -= tie.gainX * gainY;
  parent.responseYY -= tie.gainY * gainY;
}

/** Returns the tie's pull. A rope gives back no more than it `holds`. */
function unfold(tie: Tie, holds: f64): f64 {
  const parent = tie.b;
  let pull = tie.excess - tie.gainX * parent.impulseX - tie.gainY * parent.impulseY;
  if (tie.joint.kind === JOINT_ROPE) pull = greater<f64>(pull, -holds);
  parent.impulseX += pull * tie.normalX;
  parent.impulseY += pull * tie.normalY;
  tie.a.impulseX = -pull * tie.normalX;
  tie.a.impulseY = -pull * tie.normalY;
  return pull;
}

/** Each ball gets the sum of its impulses at once, since they nearly cancel and a body is f32. */
function storeKnots(field: usize): void {
  for (let address = part.knots; address < part.knotsEnd; address += KNOT) {
    const knot = changetype<Knot>(address);
    const target = changetype<usize>(knot.body) + field;
    const impulse = f32x4(<f32>knot.impulseX, <f32>knot.impulseY, 0, 0);
    v128.store(target, add(v128.load(target), mul(impulse, knot.body.response)));
  }
}

function solveActive(share: f64): void {
  loadKnots(true);
  for (let address = part.looseTies; address > part.ties; address -= TIE) {
    const tie = tieAt(address - TIE);
    if (tie.active) fold(tie, shrinkRate(tie, share) - (share > 0 ? tie.compliance * tie.impulse : 0));
  }
  for (let address = part.ties; address < part.looseTies; address += TIE) {
    const tie = tieAt(address);
    if (!tie.active) continue;
    const pull = unfold(tie, tie.impulse);
    tie.impulse += pull;
    tie.appliedX += pull * tie.normalX;
    tie.appliedY += pull * tie.normalY;
  }
  storeKnots(VELOCITY);
}

/** With `correcting`, the ties also take out some of their stretch. */
export function solveForest(correcting: bool): void {
  if (part.ties === part.looseTies) return;
  const share: f64 = correcting ? CORRECTION : 0;
  chooseActive(share);
  for (let pass: u32 = 0; pass < PASSES; pass++) {
    solveActive(share);
    if (!chooseActive(share)) break;
  }
}

/** The part of a tie's stretch that is past the limit, and small enough to take out in one go. */
function overstretch(tie: Tie): f64 {
  const length = tie.joint.length;
  const least = tie.joint.kind === JOINT_ROPE ? tie.stretch : -MOST_STRETCH * length;
  const allowed = greater<f64>(lesser<f64>(tie.stretch, MOST_STRETCH * length), lesser<f64>(least, 0));
  return clamp<f64>(tie.stretch - allowed, -0.1 * length, 0.1 * length);
}

/**
 * A link that turns fast, as in a whip, would grow in the coming move by more than its impulse foresees. That is taken
 * out beforehand by position alone, which adds no energy.
 */
export function limitStretch(): void {
  let needed = false;
  for (let address = part.ties; address < part.looseTies; address += TIE) {
    const tie = tieAt(address);
    measureTie(tie, substep);
    tie.active = tie.active || tie.stretch > 0;
    needed = needed || overstretch(tie) !== 0;
  }
  if (!needed) return;
  loadKnots(false);
  for (let address = part.looseTies; address > part.ties; address -= TIE) {
    if (tieAt(address - TIE).active) fold(tieAt(address - TIE), overstretch(tieAt(address - TIE)));
  }
  for (let address = part.ties; address < part.looseTies; address += TIE) {
    if (tieAt(address).active) unfold(tieAt(address), 0);
  }
  storeKnots(MOTION);
}
