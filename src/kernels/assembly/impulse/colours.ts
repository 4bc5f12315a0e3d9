// Sorts a part's contacts into batches. Contacts of one colour share no ball, and colours are solved in order.
// A ball's colours depend on its own island alone, so the islands that share a part do not change each other's bits.
import { take } from '../arena';
import { Arena } from '../layout';
import { setWord, wordAt } from '../state';
import { laneAt } from './lane';
import { Batch, BODY, BOUNCES, bodyAt, Detail, Entry, part, ROLLS, RUN } from './records';

export const ENTRY: usize = offsetof<Entry>();
/** The colours that are chosen greedily. */
const GREEDY: u32 = 32;

/** Entries with their colours, and the number of each colour. */
@unmanaged
export class Palette {
  entries: usize;
  entriesEnd: usize;
  counts: usize;
  colours: u32;

  /** Appends an entry whose colour is at most one above all so far. */
  // @inline
  count(entry: Entry, colour: u32): void {
    if (colour === this.colours) setWord(this.counts, this.colours++, 0);
    setWord(this.counts, colour, wordAt(this.counts, colour) + 1);
    entry.place = colour;
  }

  /** The batches that its colours fill. */
  batchCount(): u32 {
    let batches: u32 = 0;
    for (let colour: u32 = 0; colour < this.colours; colour++) batches += (wordAt(this.counts, colour) + 3) >> 2;
    return batches;
  }
}

/** An empty palette with room for `room` entries. Its address is 0 if there is no room. */
export function takePalette(arena: Arena, room: u32): Palette {
  const address = take(arena, <u32>(offsetof<Palette>() + room * (ENTRY + 4)) + 4 * GREEDY);
  const palette = changetype<Palette>(address);
  if (!address) return palette;
  palette.entries = address + offsetof<Palette>();
  palette.entriesEnd = palette.entries;
  palette.counts = palette.entries + room * ENTRY;
  palette.colours = GREEDY;
  memory.fill(palette.counts, 0, 4 * GREEDY);
  return palette;
}

/** The lowest colour that neither ball has. When there is none, one above all that either has. */
// @inline
export function chooseColour(a: Detail, b: Detail): u32 {
  const colour = ctz<u32>(~(a.colours | b.colours));
  if (colour === GREEDY) return overflow(a, b);
  a.colours |= 1 << colour;
  b.colours |= 1 << colour;
  return colour;
}

function overflow(a: Detail, b: Detail): u32 {
  const level = max<u32>(a.overflow, b.overflow);
  a.overflow = level + 1;
  b.overflow = level + 1;
  return GREEDY + level;
}

// @inline
export function forgetColours(detail: Detail): void {
  detail.colours = 0;
  detail.overflow = 0;
}

/** Seats a palette's entries in the batches from `first` on, and fills the spare lanes. Returns their end. */
function seatEntries(palette: Palette, first: usize): usize {
  const stride = part.stride;
  const next = palette.counts;
  let end = first;
  for (let colour: u32 = 0; colour < palette.colours; colour++) {
    const count = wordAt(next, colour);
    setWord(next, colour, <u32>end);
    for (let left = (count + 3) >> 2; left > 0; left -= min<u32>(left, RUN)) {
      end += min<u32>(left, RUN) * stride;
      store<usize>(part.runsEnd, end);
      part.runsEnd += 4;
    }
    for (let spare = count; spare & 3; spare++) {
      laneAt(end - stride + 4 * (spare & 3)).seat(bodyAt(part.idle), bodyAt(part.idle + BODY), part.idleContact);
    }
  }
  const entriesEnd = palette.entriesEnd;
  for (let address = palette.entries; address < entriesEnd; address += ENTRY) {
    const entry = changetype<Entry>(address);
    const lane = wordAt(next, entry.place);
    setWord(next, entry.place, lane + select<u32>(stride - 12, 4, (lane & 12) === 12));
    laneAt(lane).seat(entry.a, entry.b, entry.contact);
    entry.place = lane;
  }
  return end;
}

/** Makes the part's batches, with only their bodies and contacts filled in. Returns false if there is no room. */
export function seatContacts(arena: Arena, balls: Palette, fixed: Palette): bool {
  const features = part.features;
  const plain = features & BOUNCES ? offsetof<Batch>('rolling') : offsetof<Batch>('restitution');
  part.stride = <u32>(features & ROLLS ? offsetof<Batch>() : plain);
  const fixedCount = fixed.batchCount();
  const count = balls.batchCount() + fixedCount;
  part.batches = take(arena, count * (part.stride + (features & BOUNCES ? 16 : 0)));
  part.runs = take(arena, 4 * (count / RUN + balls.colours + fixed.colours));
  part.runsEnd = part.runs;
  if (!part.batches || !part.runs) return false;
  part.fixedBatches = seatEntries(balls, part.batches);
  memory.fill(part.fixedBatches, 0, fixedCount * part.stride);
  part.batchesEnd = seatEntries(fixed, part.fixedBatches);
  part.queue = part.batchesEnd;
  return true;
}
