// The direct solver: a sparse Cholesky factoring of M + JᵀKJ, in 2×2 blocks, one row of them for each node. K is the
// constraints' stiffness. That of a rod is large but finite, so the matrix stays definite where rods are redundant or
// lie in a straight line. Nodes are eliminated from the leaves up, so chains, trees, rings and trusses take linear
// time.

import { takeRecords } from '../core/arena';
import { Arena } from '../core/layout';
import { greater } from '../core/math';
import { wordAt } from '../core/memory';
import { zero } from '../core/vectors';
import { Constraint, Group, isGround, Node } from './graph';
import { PATTERN_BYTES, ROLE_BLOCK, roleOf } from './layout';
import { BASE_WORK, BLOCK_WORK, clearPattern, couple, fillPattern } from './pattern';
import { OPEN_ROUNDS } from './tuning';

/** Below the diagonal: how the node of its `row` is coupled to that of its column. */
@unmanaged
class Block {
  xx: f64;
  xy: f64;
  yx: f64;
  yy: f64;
  row: Node;
  padding: u32;
}

export const BLOCK: usize = offsetof<Block>();

// @inline
function blockAt(address: usize): Block {
  return changetype<Block>(address);
}

/** Finds the blocks that factoring fills. Returns how many, or -1 if they would cost too much. */
export function findPattern(group: Group, pattern: usize): i32 {
  const count = <u32>(group.nodesEnd - group.nodes) / 4;
  clearPattern(pattern, count);
  let hasBlock = false;
  for (let rank: u32 = 0; rank < count; rank++) {
    const node = load<Node>(group.nodes + 4 * rank);
    node.rank = rank;
    if (roleOf(node.body.slot) === ROLE_BLOCK) hasBlock = true;
  }
  for (let next = group.constraints; next < group.constraintsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    if (!constraint.inMatrix || isGround(constraint.b)) continue;
    if (!couple(pattern, constraint.a.rank, constraint.b.rank)) return -1;
  }
  return fillPattern(pattern, count, hasBlock ? BLOCK_WORK : BASE_WORK);
}

/** Gives the nodes their columns. Returns false if there is no room. */
export function takeBlocks(arena: Arena, group: Group, pattern: usize, blocks: u32): bool {
  let address = takeRecords<Block>(arena, blocks);
  if (!address) return false;
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    const node = load<Node>(next);
    const list = pattern + PATTERN_BYTES * node.rank;
    node.column = address;
    for (let index: u32 = 1; index <= wordAt(list, 0); index++, address += BLOCK) {
      blockAt(address).row = load<Node>(group.nodes + 4 * wordAt(list, index));
    }
    node.columnEnd = address;
  }
  for (let next = group.constraints; next < group.constraintsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    const a = constraint.a;
    const b = constraint.b;
    if (constraint.inMatrix && !isGround(b))
      constraint.block = a.rank < b.rank ? findBlock(a.column, b) : findBlock(b.column, a);
  }
  return true;
}

// @inline
function findBlock(from: usize, row: Node): usize {
  let address = from;
  while (blockAt(address).row !== row) address += BLOCK;
  return address;
}

// @inline
function activeStiffness(constraint: Constraint): f64 {
  return constraint.isActive ? constraint.stiffness : 0;
}

// @inline
function addToDiagonal(node: Node, xx: f64, xy: f64, yy: f64): void {
  node.xx += xx;
  node.xy += xy;
  node.yy += yy;
}

function assemble(group: Group): void {
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    const node = load<Node>(next);
    node.xx = node.yy = node.mass;
    node.xy = 0;
    for (let block = node.column; block < node.columnEnd; block += BLOCK) {
      v128.store(block, zero());
      v128.store(block, zero(), 16);
    }
  }
  for (let next = group.constraints; next < group.constraintsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    if (!constraint.inMatrix) continue;
    const along = activeStiffness(constraint);
    const side = constraint.sideStiffness;
    const x = constraint.normalX;
    const y = constraint.normalY;
    const xx = along * x * x + side * y * y;
    const xy = (along - side) * x * y;
    const yy = along * y * y + side * x * x;
    constraint.factored = along;
    constraint.sideFactored = side;
    addToDiagonal(constraint.a, xx, xy, yy);
    if (!constraint.block) continue;
    addToDiagonal(constraint.b, xx, xy, yy);
    const block = blockAt(constraint.block);
    block.xx -= xx;
    block.xy -= xy;
    block.yx -= xy;
    block.yy -= yy;
  }
}

/**
 * Factors a node's own block as LDLᵀ: `xy` becomes L's one entry, and the others D's reciprocals. A plain inverse would
 * lose the lightest balls in rounding. No pivot is less than the node's mass, though rounding may say so.
 */
// @inline
function factorPivot(node: Node): void {
  const first = 1 / greater<f64>(node.xx, node.mass);
  const slope = node.xy * first;
  node.yy = 1 / greater<f64>(node.yy - slope * node.xy, node.mass);
  node.xx = first;
  node.xy = slope;
}

function factor(group: Group): void {
  assemble(group);
  group.isStale = false;
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    const node = load<Node>(next);
    factorPivot(node);
    for (let address = node.column; address < node.columnEnd; address += BLOCK) {
      const block = blockAt(address);
      block.xy -= node.xy * block.xx;
      block.yy -= node.xy * block.yx;
    }
    for (let address = node.column; address < node.columnEnd; address += BLOCK) {
      const own = blockAt(address);
      const xx = own.xx * node.xx;
      const xy = own.xy * node.yy;
      const yx = own.yx * node.xx;
      const yy = own.yy * node.yy;
      addToDiagonal(own.row, -(xx * own.xx + xy * own.xy), -(xx * own.yx + xy * own.yy), -(yx * own.yx + yy * own.yy));
      let found = own.row.column;
      for (let later = address + BLOCK; later < node.columnEnd; later += BLOCK) {
        const other = blockAt(later);
        found = findBlock(found, other.row);
        const target = blockAt(found);
        target.xx -= other.xx * xx + other.xy * xy;
        target.xy -= other.xx * yx + other.xy * yy;
        target.yx -= other.yx * xx + other.yy * xy;
        target.yy -= other.yx * yx + other.yy * yy;
      }
    }
  }
}

/** Leaves the impulses on each node in its `change`, and returns whether the matrix must be factored again. */
function gatherLoads(group: Group): bool {
  let isStale = group.isStale;
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    v128.store(load<usize>(next), v128.load(load<usize>(next), offsetof<Node>('pushX')), offsetof<Node>('changeX'));
  }
  for (let next = group.constraints; next < group.constraintsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    if (!constraint.inMatrix) continue;
    if (constraint.factored !== activeStiffness(constraint) || constraint.sideFactored !== constraint.sideStiffness)
      isStale = true;
    const along = constraint.isActive ? constraint.load : constraint.least;
    const x = along * constraint.normalX - constraint.sideLoad * constraint.normalY;
    const y = along * constraint.normalY + constraint.sideLoad * constraint.normalX;
    constraint.a.changeX -= x;
    constraint.a.changeY -= y;
    if (!constraint.block) continue;
    constraint.b.changeX += x;
    constraint.b.changeY += y;
  }
  return isStale;
}

/** Turns each node's impulse into its change of velocity. */
function substitute(group: Group): void {
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    const node = load<Node>(next);
    node.changeY -= node.xy * node.changeX;
    const x = node.xx * node.changeX;
    const y = node.yy * node.changeY;
    for (let address = node.column; address < node.columnEnd; address += BLOCK) {
      const block = blockAt(address);
      block.row.changeX -= block.xx * x + block.xy * y;
      block.row.changeY -= block.yx * x + block.yy * y;
    }
  }
  for (let next = group.nodesEnd; next > group.nodes; next -= 4) {
    const node = load<Node>(next - 4);
    let x = node.changeX;
    let y = node.changeY;
    for (let address = node.column; address < node.columnEnd; address += BLOCK) {
      const block = blockAt(address);
      x -= block.xx * block.row.changeX + block.yx * block.row.changeY;
      y -= block.xy * block.row.changeX + block.yy * block.row.changeY;
    }
    node.changeY = node.yy * y;
    node.changeX = node.xx * x - node.xy * node.changeY;
  }
}

/** Sets each constraint's `change`. Returns whether any has been taken for active, or inactive, in error. */
function findChanges(group: Group, mayActivate: bool): bool {
  let revised = false;
  for (let next = group.constraints; next < group.constraintsEnd; next += 4) {
    const constraint = load<Constraint>(next);
    if (!constraint.inMatrix) continue;
    const x = constraint.a.changeX - constraint.b.changeX;
    const y = constraint.a.changeY - constraint.b.changeY;
    const wanted = constraint.load + constraint.stiffness * (constraint.normalX * x + constraint.normalY * y);
    constraint.sideChange =
      constraint.sideLoad + constraint.sideStiffness * (constraint.normalX * y - constraint.normalY * x);
    constraint.change = constraint.isActive ? wanted : constraint.least;
    if (
      constraint.isActive
        ? wanted < constraint.least
        : mayActivate && constraint.stiffness > 0 && wanted > constraint.least
    ) {
      constraint.isActive = !constraint.isActive;
      revised = true;
    }
  }
  return revised;
}

/** Sets the `change` of each node and each constraint in the matrix, by a search for the active set. */
export function solveDirectly(group: Group): void {
  let round: u32 = 0;
  do {
    if (gatherLoads(group)) factor(group);
    substitute(group);
  } while (findChanges(group, ++round < OPEN_ROUNDS));
}

/** Sets a constraint's row for the next solve. */
// @inline
export function setRow(constraint: Constraint, stiffness: f64, load: f64, least: f64): void {
  constraint.stiffness = stiffness;
  constraint.load = load;
  constraint.least = least;
}

/** Leaves a constraint out of the next solve. */
export function disable(constraint: Constraint): void {
  setRow(constraint, 0, 0, 0);
  constraint.sideStiffness = 0;
  constraint.sideLoad = 0;
  constraint.isActive = false;
}

// @inline
export function addChanges(group: Group): void {
  for (let next = group.nodes; next < group.nodesEnd; next += 4) {
    const node = load<usize>(next);
    v128.store(node, f64x2.add(v128.load(node), v128.load(node, offsetof<Node>('changeX'))));
  }
}
