// Solves all rods and taut ropes of a forest at once, in linear time.
//
// From the leaves up, each tie folds its child into its parent: with W a knot's 2×2 response and n the normal, the tie
// has the response S = nᵀW_a n + nᵀW_b n, and leaves the parent with W_b - (W_b n)(W_b n)ᵀ / S. From the roots down,
// each tie then takes its impulse, less what the parent's other impulses have done for it.
import { JOINT_ROPE } from '../layout';
import { greater } from '../state';
import { perSubstep } from './clock';
import { part } from './records';
import { KNOT, Knot, TIE, Tie, tieAt } from './ties';
import { add, mul, xOf, yOf } from './vectors';

/** A substep takes out this share of a tie's stretch. */
const CORRECTION: f64 = 0.2;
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

function loadKnots(): void {
  for (let address = part.knots; address < part.knotsEnd; address += KNOT) {
    const knot = changetype<Knot>(address);
    knot.responseXX = xOf(knot.body.response);
    knot.responseXY = 0;
    knot.responseYY = knot.responseXX;
    knot.vx = xOf(knot.body.velocity);
    knot.vy = yOf(knot.body.velocity);
    knot.impulseX = 0;
    knot.impulseY = 0;
  }
}

function fold(tie: Tie, share: f64): void {
  const child = tie.a;
  const parent = tie.b;
  const x = tie.normalX;
  const y = tie.normalY;
  const gainX = parent.responseXX * x + parent.responseXY * y;
  const gainY = parent.responseXY * x + parent.responseYY * y;
  const ofChild = child.responseXX * x * x + 2 * child.responseXY * x * y + child.responseYY * y * y;
  const mass = 1 / (ofChild + gainX * x + gainY * y + tie.compliance);
  const give = share > 0 ? tie.compliance * tie.impulse : 0;
  tie.excess = mass * (x * (child.vx - parent.vx) + y * (child.vy - parent.vy) + shrinkRate(tie, share) - give);
  tie.gainX = mass * gainX;
  tie.gainY = mass * gainY;
  parent.vx += gainX * tie.excess;
  parent.vy += gainY * tie.excess;
  parent.responseXX -= tie.gainX * gainX;
  parent.responseXY -= tie.gainX * gainY;
  parent.responseYY -= tie.gainY * gainY;
}

function unfold(tie: Tie): void {
  const parent = tie.b;
  let pull = tie.excess - tie.gainX * parent.impulseX - tie.gainY * parent.impulseY;
  if (tie.joint.kind === JOINT_ROPE) pull = greater<f64>(pull, -tie.impulse);
  const x = pull * tie.normalX;
  const y = pull * tie.normalY;
  tie.impulse += pull;
  tie.appliedX += x;
  tie.appliedY += y;
  parent.impulseX += x;
  parent.impulseY += y;
  tie.a.impulseX = -x;
  tie.a.impulseY = -y;
}

/** Each ball gets the sum of its impulses at once, since they nearly cancel and a body is f32. */
function storeKnots(): void {
  for (let address = part.knots; address < part.knotsEnd; address += KNOT) {
    const knot = changetype<Knot>(address);
    const impulse = f32x4(<f32>knot.impulseX, <f32>knot.impulseY, 0, 0);
    knot.body.velocity = add(knot.body.velocity, mul(impulse, knot.body.response));
  }
}

/** With `correcting`, the ties also take out some of their stretch. */
export function solveForest(correcting: bool): void {
  if (part.ties === part.looseTies) return;
  const share: f64 = correcting ? CORRECTION : 0;
  chooseActive(share);
  for (let pass: u32 = 0; pass < PASSES; pass++) {
    loadKnots();
    for (let address = part.looseTies; address > part.ties; address -= TIE) {
      if (tieAt(address - TIE).active) fold(tieAt(address - TIE), share);
    }
    for (let address = part.ties; address < part.looseTies; address += TIE) {
      if (tieAt(address).active) unfold(tieAt(address));
    }
    storeKnots();
    if (!chooseActive(share)) break;
  }
}
