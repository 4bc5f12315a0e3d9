import { joinPath, type Path } from '../definitions/check.ts';
import { type BallFigure, changedFigure, given, PLAIN_BALL } from '../definitions/defaults.ts';
import { type Counted, refuseTooMany } from '../limits.ts';
import { demandKind, kindOf, type State } from '../state.ts';
import type { BallColumns, BallDef, FieldDef, Id, Joint, Kind, Vec } from '../types.ts';
import { readFigure } from './balls.ts';
import type { PlacedBody } from './bodies.ts';
import type { Emitter } from './emitters.ts';
import { toWorld } from './frames.ts';
import { refuseTooLarge } from './periodic.ts';
import type { PlacedWall } from './wall-motion.ts';

interface Things {
  ball: BallFigure;
  wall: PlacedWall;
  joint: Joint;
  emitter: Emitter;
  body: PlacedBody;
  field: FieldDef;
}

/**
 * The world as it will be after some edits, which are checked against it one by one and then made all at once.
 * Until `commit` the world itself is only read. Every call makes a draft, so one holds no list until it needs it.
 */
export class Draft {
  readonly state: State;
  /** What is added, in the order of the ids that it will get. */
  private added: { things: (Things[Kind] | BallDef)[]; kinds: Kind[] } | undefined;
  /** What is changed, or null for what is removed. */
  private changed: Map<number, Things[Kind] | null> | undefined;
  private growth: Record<Counted, number> | undefined;
  private materials = 0;
  private corners = 0;
  private hulls = 0;
  private links = false;
  /** The balls that are given a place. Those of a `writeBalls` are looked up here only if something asks. */
  private placed: BallColumns[] | undefined;
  private actions: (() => void)[] | undefined;

  constructor(state: State) {
    this.state = state;
  }

  /** The id that the next thing to be added will have. */
  get nextId(): number {
    return this.state.nextId + (this.added?.kinds.length ?? 0);
  }

  /** Whether the edits so far add, change or remove anything. */
  get hasChanges(): boolean {
    return this.added !== undefined || this.changed !== undefined;
  }

  kindOf(id: number): Kind | undefined {
    if (this.changed?.get(id) === null) return undefined;
    const kind = id >= this.state.nextId ? this.added?.kinds[id - this.state.nextId] : kindOf(this.state, id);
    if (kind !== 'joint') return kind;
    const { a, b } = this.read('joint', id);
    return this.kindOf(a) && (typeof b !== 'number' || this.kindOf(b)) ? kind : undefined;
  }

  /** Refuses an id that names no live thing of that kind. The id is `field` of what `path` names. */
  demand(kind: Kind, id: number, path: Path, field: string | number): void {
    const found = this.kindOf(id);
    if (found !== kind) demandKind(kind, found, id, joinPath(path, field));
  }

  get<K extends Kind>(kind: K, id: number, path: Path, field: string | number): Things[K] {
    this.demand(kind, id, path, field);
    return this.read(kind, id);
  }

  /** The same for the one field that a push needs. */
  massOf(id: number, path: Path, field: string | number): number {
    const { engine, nextId } = this.state;
    const slot = id < nextId && !this.changed?.has(id) ? engine.balls.find(id) : -1;
    return slot < 0 ? this.moverOf(id, path, field).mass : engine.balls.at(slot).mass;
  }

  /** The same for a ball or a body. A body is given as the circle around it. */
  moverOf(id: number, path: Path, field: string | number): BallFigure {
    if (this.kindOf(id) !== 'body') return this.get('ball', id, path, field);
    const body = this.read('body', id);
    const { figure, mass, inertiaFactor } = body;
    return { ...toWorld(body, figure.centre), radius: figure.radius, mass, inertiaFactor };
  }

  get hasBodies(): boolean {
    return this.hulls > 0 || this.state.engine.bodies.count > 0;
  }

  /** The id must name a ball. */
  radiusOf(id: number): number {
    const { engine, nextId } = this.state;
    return id < nextId && !this.changed?.has(id)
      ? engine.balls.at(engine.balls.find(id)).radius
      : this.read('ball', id).radius;
  }

  /** Refuses a size that a periodic world is too small for. */
  fit(what: 'radius' | 'range' | 'length', size: number, path: Path): void {
    refuseTooLarge(this.state.settings.periodic, what, size, path);
  }

  /** Notes that balls are being put somewhere. */
  place(balls: BallColumns): void {
    this.placed ??= [];
    this.placed.push(balls);
  }

  /** Where a ball, or a body's centre of mass, will be. */
  placeOf(id: number, path: Path, field: string): Vec {
    const { x, y } = this.moverOf(id, path, field);
    const place = { x, y };
    for (const balls of this.placed ?? []) {
      const row = Array.prototype.lastIndexOf.call(balls.id, id);
      if (row >= 0) Object.assign(place, given({ x: balls.x?.[row], y: balls.y?.[row] }));
    }
    return place;
  }

  /** Returns the id that the thing will have. */
  add<K extends Kind>(kind: K, thing: K extends 'ball' ? BallDef : Things[K]): number {
    this.added ??= { things: [], kinds: [] };
    this.added.kinds.push(kind);
    return this.state.nextId + this.added.things.push(thing) - 1;
  }

  /** With null, the thing is removed. */
  change(id: number, thing: Things[Kind] | null): void {
    this.changed ??= new Map();
    this.changed.set(id, thing);
  }

  /** Counts towards a limit. Room that these same edits free is not counted, since it comes free only later. */
  grow(what: Counted, count: number): void {
    if (count <= 0) return;
    this.growth ??= { balls: 0, wallPieces: 0, joints: 0, emitters: 0, bodies: 0, fields: 0 };
    this.growth[what] += count;
    refuseTooMany(what, this.held(what) + this.growth[what]);
  }

  /** Notes that this many more materials may be needed. */
  useMaterials(count: number): void {
    this.materials += count;
  }

  /** The same for the corners of fields' regions. */
  useCorners(count: number): void {
    this.corners += count;
  }

  /** The same for the bytes of a body's hull. */
  useHull(bytes: number): void {
    this.hulls += bytes;
  }

  /** Notes that some joint will be a link. */
  useLinks(): void {
    this.links = true;
  }

  /** Notes what to do to the world at `commit`. It must not fail. */
  defer(action: () => void): void {
    if (this.actions) this.actions.push(action);
    else this.actions = [action];
  }

  /** Returns the ids of what was added. */
  commit(): Id[] {
    const { state, growth, actions } = this;
    if (growth?.balls) state.engine.balls.reserve(growth.balls);
    if (growth?.wallPieces) state.engine.walls.reserve(growth.wallPieces);
    if (growth?.joints) state.engine.joints.reserve(growth.joints);
    if (this.materials > 0) state.engine.materials.reserve(this.materials);
    if (this.corners > 0) state.engine.forces.reserve(growth?.fields ?? 0, this.corners);
    if (this.links) state.engine.joints.reserveLinks(growth?.joints ?? 0);
    if (this.hulls > 0) state.engine.bodies.reserve(this.hulls);
    for (let index = 0; actions && index < actions.length; index++) actions[index]();
    const ids: Id[] = [];
    for (const end = this.nextId; state.nextId < end; ) ids.push(state.nextId++);
    if (growth?.balls) state.walls.confine(ids);
    if (this.placed) for (const { id } of this.placed) state.walls.confine(id);
    return ids;
  }

  private held(what: Counted): number {
    const { engine, walls, emitters } = this.state;
    if (what === 'balls') return engine.balls.count;
    if (what === 'wallPieces') return walls.pieceCount;
    if (what === 'bodies') return engine.bodies.count;
    if (what === 'fields') return this.state.fields.size;
    return what === 'joints' ? engine.joints.count : emitters.size;
  }

  /** The id must name a thing of that kind. */
  read<K extends Kind>(kind: K, id: number): Things[K] {
    const { nextId } = this.state;
    return (this.changed?.get(id) ?? (id < nextId ? this.readWorld(kind, id) : this.readAdded(kind, id))) as Things[K];
  }

  private readAdded(kind: Kind, id: number): unknown {
    const thing = this.added?.things[id - this.state.nextId];
    return kind === 'ball' ? changedFigure(PLAIN_BALL, thing as BallDef, '') : thing;
  }

  private readWorld(kind: Kind, id: number): Things[Kind] | undefined {
    const { engine, walls, joints, emitters } = this.state;
    if (kind === 'ball') return readFigure(engine, engine.balls.find(id));
    if (kind === 'wall') return { wall: walls.get(id), course: walls.courseOf(id) };
    if (kind === 'body') return this.state.bodies.placed(id);
    if (kind === 'field') return this.state.fields.get(id);
    return kind === 'joint' ? joints.get(id) : emitters.get(id);
  }
}
