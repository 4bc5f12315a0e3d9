// Bounces, resolved one pair at a time and in order of time, before a substep is solved. A scan finds the pairs that
// are about to hit, and each bounce queues those of its balls' other pairs that it sets on course.

import { bounceNextManifold, forgetStrikes, nextManifoldTime, rescanIfFast, scanManifolds } from '../bodies/bounces';
import { isInMechanism } from '../bodies/mechanisms';
import { MANIFOLD, manifoldAt, RigidPart, STRUCK } from '../bodies/records';
import { countBounce, rootA, rootB } from '../bodies/response';
import { threadScratch } from '../core/arena';
import { setWord, wordAt } from '../core/memory';
import { all, zero } from '../core/vectors';
import { Group, Node } from '../joints/graph';
import { roleOf } from '../joints/layout';
import { capIfSwallowed } from '../joints/response';
import { Batch, NEXT_OF_A } from './batch';
import { Body, bodyAt, nextBody } from './body';
import { comesFirst, dequeue, enqueue, firstTime, hasQueued } from './bounce-queue';
import { substep, substepNumber } from './clock';
import { AS_B, Lane, laneAt } from './lane';
import { closingLanes, crossingTime, findMeeting, hasBounced, isOnCourse, LATE, NO_MEETING } from './meetings';
import { BOUNCES, JOINTED, Part, part } from './part';
import { bounce, groupA, groupB, isOfWheel, spareIfClosing } from './rebound';

/** The most scans of the contacts between partitions, each time that they have their stage. */
const MOST_SCANS: u32 = 16;

// @inline
function queueOnCourse(lane: Lane): void {
  enqueue(lane, crossingTime(lane));
}

/** Looks again at a ball's pairs, but for the one that has just bounced. */
function queueLanesOf(body: Body, known: usize): void {
  const list = threadScratch();
  for (let next = body.firstLink; next; ) {
    // A bit for each lane that is on course. A list of them would make each turn wait for the last.
    let onCourse: u32 = 0;
    for (let index: u32 = 0; next && index < 32; index++) {
      const lane = next & ~AS_B;
      next = load<usize>(lane + 16 * (next & AS_B), NEXT_OF_A);
      setWord(list, index, <u32>lane);
      if (lane !== known) onCourse |= (<u32>isOnCourse(laneAt(lane))) << index;
    }
    for (; onCourse; onCourse &= onCourse - 1) queueOnCourse(laneAt(wordAt(list, ctz<u32>(onCourse))));
  }
}

function queueGroup(group: Group, lane: Lane, time: f32): void {
  if (!changetype<usize>(group)) return;
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    const body = load<Node>(next).body;
    if (body !== lane.a && body !== lane.b) body.countBounce(substepNumber, time);
  }
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    const body = load<Node>(next).body;
    if (body !== lane.a && body !== lane.b) queueLanesOf(body, 0);
  }
}

/** After a bounce through `bodies/response.ts`: looks again at the pairs of all that it has moved. */
function queueMechanisms(): void {
  for (let node = rootA; changetype<usize>(node); node = node.next) queueIfOwn(node.body);
  for (let node = rootB; changetype<usize>(node); node = node.next) queueIfOwn(node.body);
}

/** Gives the manifolds their bounces, up to the first lane's. */
function drainManifolds(): void {
  for (let time = nextManifoldTime(); time < firstTime(); time = nextManifoldTime()) {
    const manifold = bounceNextManifold();
    if (changetype<usize>(manifold)) queueMechanisms();
  }
}

function drainQueue(): void {
  if (!part.rigid) drainLanes(false);
  else for (scanManifolds(), drainLanes(true); scanManifolds(); ) drainLanes(true);
}

function drainLanes(withManifolds: bool): void {
  for (;;) {
    if (withManifolds) drainManifolds();
    if (!hasQueued()) break;
    const lane = dequeue();
    const time = findMeeting(lane);
    if (time === NO_MEETING) continue;
    if (!comesFirst(lane, time) || (withManifolds && nextManifoldTime() < time)) {
      enqueue(lane, time);
    } else if (bounce(lane, time)) {
      if (isOfWheel) {
        countBounce(time);
        queueMechanisms();
      }
      if (part.features & JOINTED) {
        capIfSwallowed(lane.a);
        if (!lane.isFixed) capIfSwallowed(lane.b);
      }
      queueGroup(groupA, lane, time);
      queueGroup(groupB, lane, time);
      queueLanesOf(lane.a, changetype<usize>(lane));
      if (!lane.isFixed) queueLanesOf(lane.b, changetype<usize>(lane));
      if (withManifolds) rescanIfFast(lane.a);
      if (withManifolds && !lane.isFixed) rescanIfFast(lane.b);
    }
  }
}

/**
 * Joints bend a ball's path by more than the scan foresees. A pair that so meets after all would be stopped by the
 * solve, so its plane is moved out of the way, and it bounces as the next substep begins.
 */
function spareComingBounces(): void {
  for (let address = part.bodies; address < part.bodiesEnd; address = nextBody(address)) {
    if (!roleOf(bodyAt(address).slot) && !isInMechanism(bodyAt(address))) continue;
    for (let next = bodyAt(address).firstLink; next; ) {
      const lane = laneAt(next & ~AS_B);
      next = load<usize>((next & ~AS_B) + 16 * (next & AS_B), NEXT_OF_A);
      spareIfClosing(lane);
    }
  }
}

/** For a part that has its own balls. */
export function resolveBounces(): void {
  if (!(part.features & BOUNCES)) return;
  const time = all(LATE * substep);
  const end = part.batchesEnd;
  const stride = part.stride;
  for (let batch = part.batches; batch < end; ) {
    const first = batch;
    let closing: u64 = 0;
    let shift: u64 = 0;
    do {
      closing |= (<u64>closingLanes(changetype<Batch>(batch), time)) << shift;
      batch += stride;
      shift += 4;
    } while (batch < end && shift < 64);
    for (; closing; closing &= closing - 1) {
      const index = <u32>ctz<u64>(closing);
      queueOnCourse(laneAt(first + (index >> 2) * stride + 4 * (index & 3)));
    }
  }
  drainQueue();
  if (part.features & JOINTED) spareComingBounces();
}

/** For contacts between partitions, which have no lists: scans them, and marks the lanes that bounce in `nextOfA`. */
export function scanBounces(): void {
  const late = all(LATE * substep);
  const earlier = part.impacts;
  for (let scan: u32 = 0, before: u32 = ~0; scan < MOST_SCANS && before !== part.impacts; scan++) {
    before = part.impacts;
    for (let batch = part.batches; batch < part.batchesEnd; batch += part.stride) {
      if (scan === 0) changetype<Batch>(batch).nextOfA = zero();
      const closing = closingLanes(changetype<Batch>(batch), late);
      for (let index: u32 = 0; index < 4; index++) {
        const lane = laneAt(batch + 4 * index);
        if (!((closing >> index) & 1) && !hasBounced(lane.a) && !hasBounced(lane.b)) continue;
        const time = findMeeting(lane);
        if (time !== NO_MEETING && bounce(lane, time)) store<u32>(changetype<usize>(lane), 1, NEXT_OF_A);
      }
    }
  }
  if (part.rigid) {
    forgetStrikes();
    drainQueue();
  }
  part.struck = part.impacts - earlier;
}

function queueIfOwn(body: Body): void {
  if (changetype<usize>(body) - part.bodies < part.bodiesEnd - part.bodies) queueLanesOf(body, 0);
}

function followManifolds(between: RigidPart): void {
  for (let address = between.manifolds; address < between.manifoldsEnd; address += MANIFOLD) {
    if (manifoldAt(address).flags & STRUCK) queueIfOwn(manifoldAt(address).b);
  }
}

/** Carries on, within this partition, from the bounces that `scanBounces` marked in another part. */
export function followBounces(between: Part): void {
  if (!between.struck) return;
  for (let batch = between.batches; batch < between.batchesEnd; batch += between.stride) {
    for (let lanes = i32x4.bitmask(i32x4.neg(changetype<Batch>(batch).nextOfA)); lanes; lanes &= lanes - 1) {
      const lane = laneAt(batch + 4 * ctz<u32>(lanes));
      queueIfOwn(lane.a);
      queueIfOwn(lane.b);
    }
  }
  if (between.rigid) followManifolds(changetype<RigidPart>(between.rigid));
  drainQueue();
}
