// Rods, ropes and springs under impulses.
import { Island, JOINT_ROPE, JOINT_SPRING, Joint, NONE } from '../layout';
import { ballAt, clamp, greater, jointAt, memberOf, norm, outcomeAt, world } from '../state';
import { sub, xOf, yOf } from '../vectors';
import { FREE, VELOCITY } from './body';
import { FIRMNESS, PUSH_OUT, substep } from './clock';
import { exchange } from './exchange';
import { limitStretch, shrinkRate, solveForest, stretchRate } from './forest';
import { part } from './records';
import { measureTie, TIE, Tie, tieAt } from './ties';

/** A rod gives by this share of its ends' own response, which keeps an over-determined one finite. */
const COMPLIANCE: f64 = 1e-4;
/** A spring is solved explicitly, which keeps its energy, up to the first (ωh)², and implicitly from the second. */
const SOFT: f64 = 0.05;
const STIFF: f64 = 0.25;

function addSteadyingMass(joint: Joint): void {
  if (joint.kind === JOINT_SPRING && joint.length === 0) return;
  const a = ballAt(joint.a);
  const anchored = joint.b === NONE;
  const x = a.x - (anchored ? joint.anchorX : ballAt(joint.b).x);
  const y = a.y - (anchored ? joint.anchorY : ballAt(joint.b).y);
  const mass = (abs(joint.impulse) * substep) / greater<f64>(norm<f64>(x, y), 0.1 * a.radius);
  outcomeAt(joint.a).x += mass;
  if (!anchored) outcomeAt(joint.b).x += mass;
}

/**
 * A bead of mass m between links of length L under tension T swings sideways at ω² = 4T / mL, which a substep cannot
 * follow once m < Th²/L. This leaves twice that mass in each ball's `Outcome.x`, as the least that it is solved with.
 */
export function weighJoints(island: Island): void {
  for (let index: u32 = 0; index < island.count; index++) outcomeAt(memberOf(island, index)).x = 0;
  for (let index: u32 = 0; index < island.count; index++) {
    for (let joint = ballAt(memberOf(island, index)).firstJoint; joint !== NONE; joint = jointAt(joint).next) {
      addSteadyingMass(jointAt(joint));
    }
  }
}

/** Gives the bodies, in their vector at `field`, `sign` times what the tie's impulses hold beyond what they have had. */
function applyTie(tie: Tie, field: usize, sign: f64): void {
  const x = tie.impulse * tie.normalX - tie.sideImpulse * tie.normalY;
  const y = tie.impulse * tie.normalY + tie.sideImpulse * tie.normalX;
  const change = f32x4(<f32>(sign * (x - tie.appliedX)), <f32>(sign * (y - tie.appliedY)), 0, 0);
  exchange(tie.b.body, tie.a.body, field, change);
  tie.appliedX = x;
  tie.appliedY = y;
}

export function prepareJoints(): void {
  for (let address = part.ties; address < part.tiesEnd; address += TIE) {
    const tie = tieAt(address);
    const joint = tie.joint;
    tie.compliance = COMPLIANCE * (1 / ballAt(joint.a).mass + (joint.b === NONE ? 0 : 1 / ballAt(joint.b).mass));
    measureTie(tie, 0);
    applyTie(tie, FREE, -1);
  }
}

// @inline
function responseOf(tie: Tie): f64 {
  return <f64>xOf(tie.a.body.response) + <f64>xOf(tie.b.body.response);
}

/** How fast `a` passes `b`, across the normal. */
function sideRate(tie: Tie): f64 {
  const velocity = sub(tie.a.body.velocity, tie.b.body.velocity);
  return tie.normalX * yOf(velocity) - tie.normalY * xOf(velocity);
}

/** The impulse is h·(k·stretch + D·rate), with the rate that it leaves behind. D is the damping, plus k·h if implicit. */
function solveSpring(tie: Tie): void {
  const joint = tie.joint;
  const h = <f64>substep;
  const response = responseOf(tie);
  const implicit = clamp<f64>((joint.stiffness * response * h * h - SOFT) / (STIFF - SOFT), 0, 1);
  const drag = joint.damping + implicit * joint.stiffness * h;
  const scale = h / (1 + h * drag * response);
  let along = scale * (joint.stiffness * tie.stretch + drag * (stretchRate(tie) + response * tie.impulse));
  let side: f64 = 0;
  // A spring of no length pulls towards a point, and is damped every way.
  if (joint.length === 0) side = scale * drag * (sideRate(tie) + response * tie.sideImpulse);
  const size = norm<f64>(along, side);
  if (size > joint.maxForce * h) {
    along *= (joint.maxForce * h) / size;
    side *= (joint.maxForce * h) / size;
  }
  tie.impulse = along;
  tie.sideImpulse = side;
}

/** A rod or rope that closes a loop is as soft as a contact. */
function solveLoop(tie: Tie, correcting: bool): void {
  const rate = stretchRate(tie) + shrinkRate(tie, correcting ? PUSH_OUT : 0);
  const rope = tie.joint.kind === JOINT_ROPE;
  const soft = correcting && !(rope && tie.stretch < 0);
  const impulse = (soft ? <f64>FIRMNESS : 1) * (tie.impulse + rate / responseOf(tie));
  tie.impulse = rope ? greater<f64>(impulse, 0) : impulse;
}

export function solveJoints(): void {
  // The warm start turns to the new normals.
  for (let address = part.ties; address < part.tiesEnd; address += TIE) applyTie(tieAt(address), VELOCITY, 1);
  for (let address = part.looseTies; address < part.tiesEnd; address += TIE) {
    const tie = tieAt(address);
    if (tie.joint.kind === JOINT_SPRING) solveSpring(tie);
    else solveLoop(tie, true);
    applyTie(tie, VELOCITY, 1);
  }
  solveForest(true);
  limitStretch();
}

export function relaxJoints(): void {
  for (let address = part.ties; address < part.tiesEnd; address += TIE) measureTie(tieAt(address), 0);
  for (let address = part.looseTies; address < part.tiesEnd; address += TIE) {
    const tie = tieAt(address);
    if (tie.joint.kind === JOINT_SPRING) continue;
    const old = tie.impulse;
    solveLoop(tie, false);
    const x = (tie.impulse - old) * tie.normalX;
    const y = (tie.impulse - old) * tie.normalY;
    exchange(tie.b.body, tie.a.body, VELOCITY, f32x4(<f32>x, <f32>y, 0, 0));
    tie.appliedX += x;
    tie.appliedY += y;
  }
  solveForest(false);
  for (let address = part.ties; address < part.tiesEnd; address += TIE) tieAt(address).total += tieAt(address).impulse;
}

export function storeJoints(): void {
  for (let address = part.ties; address < part.tiesEnd; address += TIE) {
    const tie = tieAt(address);
    tie.joint.nextImpulse = tie.impulse;
    tie.joint.nextForce = tie.total / world.timeStep;
  }
}
