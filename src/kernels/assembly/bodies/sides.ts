// Finds the point that decides to which side of a wall a jointed body goes, so that all of its mechanism goes one way.

import { threadScratch } from '../core/arena';
import { ballAt, NONE } from '../core/layout';
import { setWord, wordAt } from '../core/memory';
import { islandOf, memberOf } from '../islands/layout';
import { isLink, JOINT_ANCHORED_SPRING, jointAt } from '../joints/layout';
import { linkAt } from './layout';

/** Of a larger mechanism, it looks at only so many balls and bodies. */
const MOST_FOUND: u32 = 32;

// Set by `findSide`.
export let sideX: f64 = 0;
export let sideY: f64 = 0;

function isFound(slot: u32, count: u32): bool {
  for (let index: u32 = 0; index < count; index++) if (wordAt(threadScratch(), index) === slot) return true;
  return false;
}

/**
 * The point is the anchor of the nearest link that holds the mechanism to the world, whose kind it returns. Or else it is
 * the centre of mass, and it returns NONE.
 */
export function findSide(slot: u32): u32 {
  const island = islandOf(slot);
  let count: u32 = 1;
  setWord(threadScratch(), 0, slot);
  for (let known: u32 = 0; known < count; ) {
    known = count;
    for (let member: u32 = 0; member < island.count; member++) {
      for (let index = ballAt(memberOf(island, member)).firstJoint; index !== NONE; index = jointAt(index).next) {
        const joint = jointAt(index);
        const hasA = isFound(joint.a, known);
        if (joint.b !== NONE) {
          const other = hasA ? joint.b : joint.a;
          if ((hasA || isFound(joint.b, known)) && count < MOST_FOUND && !isFound(other, count))
            setWord(threadScratch(), count++, other);
        } else if (hasA && isLink(joint) && joint.kind !== JOINT_ANCHORED_SPRING) {
          sideX = linkAt(index).anchorBX;
          sideY = linkAt(index).anchorBY;
          return joint.kind;
        }
      }
    }
  }
  let mass: f64 = 0;
  for (let index: u32 = 0; index < count; index++) {
    const ball = ballAt(wordAt(threadScratch(), index));
    mass += ball.mass;
    sideX = index ? sideX + (ball.x - sideX) * (ball.mass / mass) : ball.x;
    sideY = index ? sideY + (ball.y - sideY) * (ball.mass / mass) : ball.y;
  }
  return NONE;
}
