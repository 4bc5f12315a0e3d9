// Flies a ball up to its next event, past any sensors.
import { castOver } from '../geometry';
import { NOTE_SENSED, PARTNER_INDEX, PARTNER_PIECE, PIECE_SENSOR, SOLVER_EXACT, TRAITS_UNEVEN } from '../layout';
import { addNote } from '../notes';
import { partnerOf, pieceAt } from '../state';
import { flyEvenly, flyUnevenly, Mover } from './movers';

/** Notes the sensors that a ball has crossed on the way from (x, y), taken as straight. */
function sense(mover: Mover, x: f64, y: f64, start: f64): void {
  const link = mover.link;
  for (let index = link.ballPairs; index < link.ballPairs + link.fixedPairs; index++) {
    const partner = partnerOf(link, index);
    const piece = pieceAt(partner & PARTNER_INDEX);
    if (!(partner & PARTNER_PIECE && piece.flags & PIECE_SENSOR)) continue;
    if (castOver(piece, x, y, start, mover.x, mover.y, mover.time, mover.radius) > 1) continue;
    addNote(NOTE_SENSED, mover.slot, partner, SOLVER_EXACT, mover.time);
  }
}

/** Flies a ball to the end of its present path. */
export function advance(mover: Mover, time: f64): void {
  const x = mover.x;
  const y = mover.y;
  const start = mover.time;
  if (mover.link.traits & TRAITS_UNEVEN) flyUnevenly(mover, time);
  else flyEvenly(mover, time);
  mover.version++;
  if (mover.link.fixedPairs > 0) sense(mover, x, y, start);
}
