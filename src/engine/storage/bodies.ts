import { type Ball, BODY_SCRATCH, Convex, Corner, Hull, NONE, TreeNode } from '../../kernels/generated/layout.ts';
import { magnitude } from '../../kernels/math.ts';
import type { BallStore } from './balls.ts';
import type { MaterialFields, MaterialTable } from './materials.ts';
import type { Storage } from './storage.ts';

/** All that is within `radius` of one corner, of the line between two, or of the anticlockwise polygon of more. */
export interface ConvexShape {
  /** `inner` says that the edge to the next corner lies inside the body. */
  corners: { x: number; y: number; inner: boolean }[];
  radius: number;
  /** As in a `Convex`. */
  depth: number;
}

/** A body's outline, measured from its centre of mass at the angle 0. It is never changed. */
export interface HullShape {
  convexes: ConvexShape[];
  size: number;
}

interface Box {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
  piece: number;
}

export function hullBytes({ convexes }: HullShape): number {
  const corners = convexes.reduce((sum: number, convex: ConvexShape): number => sum + convex.corners.length, 0);
  const bytes = Hull.BYTES + convexes.length * (Convex.BYTES + 2 * TreeNode.BYTES) + corners * Corner.BYTES;
  return 64 * Math.ceil(bytes / 64);
}

/** The mean of its corners. */
export function middleOf({ corners }: ConvexShape): { x: number; y: number } {
  const mean = (axis: 'x' | 'y'): number =>
    corners.reduce((sum: number, at): number => sum + at[axis], 0) / corners.length;
  return { x: mean('x'), y: mean('y') };
}

function boxOf({ corners, radius }: ConvexShape, piece: number): Box {
  const [xs, ys] = [corners.map(({ x }): number => x), corners.map(({ y }): number => y)];
  const [minX, minY] = [Math.min(...xs) - radius, Math.min(...ys) - radius];
  return { minX, minY, maxX: Math.max(...xs) + radius, maxY: Math.max(...ys) + radius, piece };
}

function joined(a: Box, b: Box): Box {
  const [minX, minY] = [Math.min(a.minX, b.minX), Math.min(a.minY, b.minY)];
  return { minX, minY, maxX: Math.max(a.maxX, b.maxX), maxY: Math.max(a.maxY, b.maxY), piece: NONE };
}

/** Writes the tree of `leaves` from node `index` on, halving along the longer side. */
function writeTree(node: TreeNode, base: number, leaves: Box[], index: number): void {
  const box = leaves.reduce(joined);
  Object.assign(node.at(base, index), box).skip = index + 2 * leaves.length - 1;
  if (leaves.length === 1) return;
  const isWide = box.maxX - box.minX >= box.maxY - box.minY;
  const placeOf = (leaf: Box): number => (isWide ? leaf.minX + leaf.maxX : leaf.minY + leaf.maxY);
  leaves.sort((a: Box, b: Box): number => placeOf(a) - placeOf(b) || a.piece - b.piece);
  const half = leaves.length >> 1;
  writeTree(node, base, leaves.slice(0, half), index + 1);
  writeTree(node, base, leaves.slice(half), index + 2 * half);
}

/** How far a convex is from the origin: negative if that lies inside it. */
function clearanceOf({ corners, radius }: ConvexShape): number {
  let [least, surrounds] = [Infinity, corners.length > 2];
  for (const [place, { x, y }] of corners.entries()) {
    const to = corners[(place + 1) % corners.length];
    const [dx, dy] = [to.x - x, to.y - y];
    const share = Math.min(1, Math.max(0, -(x * dx + y * dy) / (dx * dx + dy * dy) || 0));
    least = Math.min(least, magnitude(x + share * dx, y + share * dy));
    surrounds &&= x * dy - y * dx >= 0;
  }
  return surrounds ? -least - radius : 0.999 * least - radius;
}

function writeHull({ heap }: Storage, { convexes, size }: HullShape): Hull {
  const hull = new Hull(heap, heap.allocate(hullBytes({ convexes, size })));
  const [convex, corner] = [new Convex(heap), new Corner(heap)];
  const tree = hull.address + Hull.BYTES + convexes.length * Convex.BYTES;
  Object.assign(hull, { size, angle: Number.NaN, convexes: hull.address + Hull.BYTES, count: convexes.length, tree });
  hull.linked = 0;
  hull.hollow = Math.min(...convexes.map(clearanceOf));
  hull.depth = Math.min(...convexes.map(({ depth }): number => depth));
  writeTree(new TreeNode(heap), tree, convexes.map(boxOf), 0);
  let next = tree + 2 * convexes.length * TreeNode.BYTES;
  for (const [index, { corners, radius, depth }] of convexes.entries()) {
    const { x: middleX, y: middleY } = middleOf(convexes[index]);
    Object.assign(convex.at(hull.convexes, index), {
      corners: next,
      count: corners.length,
      radius,
      depth,
      middleX,
      middleY,
    });
    for (const [place, { x, y, inner }] of corners.entries()) {
      const to = corners[(place + 1) % corners.length];
      const length = magnitude(to.x - x, to.y - y) || 1;
      const [normalX, normalY] = [(to.y - y) / length, (x - to.x) / length];
      Object.assign(corner.at(next, place), { x, y, normalX, normalY, inner: Number(inner) });
    }
    next += corners.length * Corner.BYTES;
  }
  return hull;
}

/**
 * The rigid bodies. Each lies in a slot of the balls, whose record has its centre of mass, angle, velocity, colour and
 * the rest. So a frame can be read in the loop over the slots: `shapeOf` gives a slot's outline, if it is a body's.
 */
export class BodyTable {
  /** It rises whenever a body comes, goes or gets another outline. */
  version = 0;
  private readonly storage: Storage;
  private readonly balls: BallStore;
  private readonly materials: MaterialTable;
  private readonly entries = new Map<number, { shape: HullShape; hull: Hull }>();

  constructor(storage: Storage, balls: BallStore, materials: MaterialTable) {
    this.storage = storage;
    this.balls = balls;
    this.materials = materials;
  }

  get count(): number {
    return this.entries.size;
  }

  /** The outline of the live body in a slot, or undefined for a ball. It is the same object until its shapes change. */
  shapeOf(ball: Ball): HullShape | undefined {
    return this.entries.size > 0 ? this.entries.get(ball.id)?.shape : undefined;
  }

  /** Makes sure of the room for hulls of this many bytes in all. Call it after whatever else takes memory. */
  reserve(bytes: number): void {
    const { header, heap } = this.storage;
    this.storage.reserve('bodyScratch', header.threads * BODY_SCRATCH);
    heap.free(heap.allocate(bytes));
  }

  /** Makes a slot a body of this outline, or gives one another. It wakes nothing. */
  attach(slot: number, shape: HullShape): void {
    const { id, material } = this.balls.at(slot);
    const old = this.entries.get(id);
    const hull = writeHull(this.storage, shape);
    if (old) hull.linked = old.hull.linked;
    this.forget(id);
    this.entries.set(id, { shape, hull });
    this.storage.header.bodyCount = this.entries.size;
    this.setMaterial(slot, this.materials.get(material));
  }

  setMaterial(slot: number, fields: MaterialFields): void {
    const hull = this.entries.get(this.balls.idAt(slot))?.hull.address;
    this.balls.setMaterial(slot, this.materials.acquire({ ...fields, hull }));
  }

  /** Says whether any joint ends at a ball or a body. */
  setLinked(id: number, isLinked: boolean): void {
    const entry = this.entries.get(id);
    if (entry) entry.hull.linked = Number(isLinked);
  }

  /** For a slot that has been removed. */
  forget(id: number): void {
    const { header, heap } = this.storage;
    heap.free(this.entries.get(id)?.hull.address ?? 0);
    this.entries.delete(id);
    header.bodyCount = this.entries.size;
    this.version++;
  }

  clear(): void {
    for (const id of this.entries.keys()) this.forget(id);
  }
}
