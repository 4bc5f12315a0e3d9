import type { Engine } from '../../engine/engine.ts';
import type { WallBody } from '../../engine/storage/walls.ts';
import { changedMaterial, PLAIN_MATERIAL } from '../definitions/defaults.ts';
import { polygonHolds } from '../definitions/polygon.ts';
import { Hasher } from '../files/hasher.ts';
import type { Periodic, Pose, Settings, Vec, Wall, WallId } from '../types.ts';
import { keepInside, keepOutside, outlinesOf } from './enclosure.ts';
import { isPeriodic } from './periodic.ts';
import type { Course } from './wall-motion.ts';
import { advanceWall, bodyOf } from './wall-motion.ts';
import { haveOneOutline, isMoving } from './wall-shapes.ts';

interface Entry {
  readonly id: WallId;
  wall: Wall;
  readonly course: Course;
  readonly body: WallBody;
  /** Of the definition; -1 until it is asked for. */
  digest: number;
  /** Its index among the moving walls, or -1. */
  place: number;
}

/** The walls' definitions, in the order of their ids, kept in step with the engine's pieces. */
export class Walls {
  pieceCount = 0;
  /** Set while there are no walls. */
  periodic: Periodic = {};
  private readonly engine: Engine;
  private readonly entries = new Map<number, Entry>();
  private moving: Entry[] = [];
  /** The solid polygons, which no ball may be put into. */
  private readonly solids = new Set<Entry>();

  constructor(engine: Engine) {
    this.engine = engine;
  }

  has(id: number): boolean {
    return this.entries.has(id);
  }

  /** The world's own copy of a live wall. */
  get(id: number): Wall {
    return (this.entries.get(id) as Entry).wall;
  }

  ids(): WallId[] {
    return [...this.entries.keys()];
  }

  courseOf(id: number): Course {
    return (this.entries.get(id) as Entry).course;
  }

  poseOf(id: number): Pose {
    const { body, course } = this.entries.get(id) as Entry;
    return { x: body.pivotX + 0, y: body.pivotY + 0, angle: course.turned + body.swingAngle * body.phaseSine };
  }

  /** Adds or replaces a wall, and keeps the objects. */
  set(id: WallId, wall: Wall, course: Course): void {
    const old = this.entries.get(id);
    const body = bodyOf(
      wall,
      course,
      this.engine.materials.acquire(changedMaterial(PLAIN_MATERIAL, wall)),
      this.periodic,
    );
    const displaced = !old || !haveOneOutline(old.body, body);
    this.engine.walls.set(id, body, displaced);
    if (old && displaced) keepInside(this.engine, old, { wall, body }, this.periodic);
    if (old) this.forget(old);
    const entry: Entry = { id, wall, course, body, digest: -1, place: -1 };
    this.entries.set(id, entry);
    this.pieceCount += body.pieces.length;
    if (isMoving(wall) || course.drive) entry.place = this.moving.push(entry) - 1;
    if (wall.shape !== 'polygon' || body.sensor || wall.oneWay) return;
    this.solids.add(entry);
    keepOutside(this.engine, entry);
  }

  get hasSolids(): boolean {
    return this.solids.size > 0;
  }

  /** Whether there are places where no ball may be put. */
  get confines(): boolean {
    return this.hasSolids || isPeriodic(this.periodic);
  }

  /** Brings the balls that an edit has placed between the periodic edges, and out of the solid polygons. */
  confine(ids: ArrayLike<number>): void {
    if (!this.confines) return;
    const { balls, kernel } = this.engine;
    for (let index = 0; index < ids.length; index++) {
      const slot = balls.find(ids[index]);
      if (slot >= 0) kernel.wrapBall(slot);
    }
    for (const solid of [...this.solids].sort((first, second) => first.id - second.id))
      keepOutside(this.engine, solid, ids);
  }

  /** Whether a point is within a wall that is a solid polygon. */
  buries(id: number, point: Vec): boolean {
    const entry = this.entries.get(id);
    return (
      entry !== undefined && this.solids.has(entry) && outlinesOf(entry).some((edges) => polygonHolds(edges, point))
    );
  }

  /** Replaces a wall by one that differs only in colour and tag, which wakes nothing. */
  restyle(id: WallId, wall: Wall): void {
    (this.entries.get(id) as Entry).wall = wall;
    this.engine.walls.retag(id, wall.tag);
  }

  remove(id: WallId): void {
    this.engine.walls.remove(id);
    this.forget(this.entries.get(id) as Entry);
    this.entries.delete(id);
  }

  advance(settings: Settings): void {
    // An iterator would be garbage, and so would a time step that is read for no wall.
    for (let index = this.moving.length - 1; index >= 0; index--) {
      const entry = this.moving[index];
      advanceWall(entry.wall, entry.course, entry.body, settings);
      entry.digest = -1;
      const stops = !entry.course.drive && !isMoving(entry.wall);
      this.engine.walls.advance(entry.id, stops);
      if (stops) this.stop(entry);
    }
  }

  hashInto(hasher: Hasher): void {
    for (const entry of this.entries.values()) {
      if (entry.digest < 0) entry.digest = new Hasher().number(entry.id).data(entry.wall).data(entry.course).value();
      hasher.number(entry.digest);
    }
  }

  /** For when the engine has been cleared. */
  clear(): void {
    this.entries.clear();
    this.moving = [];
    this.solids.clear();
    this.pieceCount = 0;
  }

  private forget(entry: Entry): void {
    this.pieceCount -= entry.body.pieces.length;
    this.solids.delete(entry);
    if (entry.place >= 0) this.stop(entry);
  }

  private stop(entry: Entry): void {
    const last = this.moving.pop() as Entry;
    last.place = entry.place;
    if (last !== entry) this.moving[entry.place] = last;
    entry.place = -1;
  }
}
