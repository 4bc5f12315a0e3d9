// Records what happened in a step, for the balls and walls that ask for events.
import { gaugeOf } from './gauges';
import { measureAt } from './geometry';
import {
  CHUNK,
  HEADER,
  Header,
  MATERIAL_EVENTS,
  NONE,
  NOTE_BROKEN,
  NOTE_HIT,
  NOTE_NEAR,
  NOTE_TOUCHING,
  Note,
  PARTNER_INDEX,
  PARTNER_PIECE,
  PIECE_SENSOR,
} from './layout';
import {
  ballAt,
  claim,
  element,
  islandAt,
  islandOf,
  jointAt,
  lesser,
  linkAt,
  materialAt,
  norm,
  partnerOf,
  pieceAt,
  seatOf,
  wordAt,
  world,
} from './state';

/** A touch begins within the first gap and ends beyond the second, in gauges, so that it does not flicker at rest. */
const TOUCHING_GAP: f64 = 0.01;
export const PARTING_GAP: f64 = 0.05;

/** A new note. Once they are full, all share one spare record, and `noteCount` says how many were wanted. */
export function addNote(kind: u32, slot: u32, partner: u32, solver: u32, time: f64): Note {
  const index = claim(HEADER + offsetof<Header>('noteCount'), 1);
  const note = element<Note>(world.notes, min<u32>(index, world.noteRoom));
  note.kind = kind;
  note.slot = slot;
  note.partner = partner;
  note.island = seatOf(slot).island;
  note.solver = solver;
  note.depth = 0;
  note.time = time;
  return note;
}

/** Notes a hit at the point (x, y). */
export function noteHit(slot: u32, partner: u32, time: f64, x: f64, y: f64, speed: f64, impulse: f64): Note {
  const note = addNote(NOTE_HIT, slot, partner, islandOf(slot).solver, time);
  note.x = x;
  note.y = y;
  note.speed = speed;
  note.impulse = impulse;
  return note;
}

function surveyPair(slot: u32, partner: u32): void {
  const ball = ballAt(slot);
  const asks = materialAt(ball.material).flags;
  let gap: f64;
  if (partner & PARTNER_PIECE) {
    const piece = pieceAt(partner & PARTNER_INDEX);
    const senses = (piece.flags & PIECE_SENSOR) !== 0;
    if (!senses && !((asks | materialAt(piece.material).flags) & MATERIAL_EVENTS)) return;
    gap = (measureAt(piece, ball.x, ball.y, world.timeStep) - ball.radius) / gaugeOf(ball);
    if (senses && gap > 0) return;
  } else {
    const other = ballAt(partner & PARTNER_INDEX);
    if (!((asks | materialAt(other.material).flags) & MATERIAL_EVENTS)) return;
    const distance = norm<f64>(ball.x - other.x, ball.y - other.y);
    gap = (distance - ball.radius - other.radius) / lesser<f64>(gaugeOf(ball), gaugeOf(other));
  }
  if (gap <= PARTING_GAP) addNote(gap <= TOUCHING_GAP ? NOTE_TOUCHING : NOTE_NEAR, slot, partner, NONE, world.timeStep);
}

/** A phase, after the commit: notes which pairs touch, which balls are in sensors, and which joints broke. */
export function surveyBalls(chunk: u32): u32 {
  const end = min<u32>(world.awakeCount, (chunk + 1) * CHUNK);
  for (let index = chunk * CHUNK; index < end; index++) {
    const slot = wordAt(world.awake, index);
    const link = linkAt(slot);
    for (let pair: u32 = 0; pair < link.ballPairs + link.fixedPairs; pair++) surveyPair(slot, partnerOf(link, pair));
    for (let joint = ballAt(slot).firstJoint; joint !== NONE; joint = jointAt(joint).next) {
      if (abs(jointAt(joint).force) > jointAt(joint).breakForce)
        addNote(NOTE_BROKEN, slot, joint, NONE, world.timeStep);
    }
  }
  return 0;
}

/** Drops the notes of attempts that were given up or redone. */
export function dropVoidNotes(): void {
  let kept: u32 = 0;
  for (let index: u32 = 0; index < world.noteCount; index++) {
    const note = element<Note>(world.notes, index);
    if (islandAt(note.island).solver !== note.solver) continue;
    memory.copy(changetype<usize>(element<Note>(world.notes, kept++)), changetype<usize>(note), offsetof<Note>());
  }
  world.noteCount = kept;
}
