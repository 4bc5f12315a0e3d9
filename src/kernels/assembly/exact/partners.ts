// A throng finds partners as it goes. They are added to its balls' pairs, where contacts, sensors and events look.
import { blockNext, fillBlockTo, makeRoom } from '../blocks';
import { Contact, NONE, PARTNER_SLEEPER } from '../layout';
import { dropRepeats, sortWords } from '../sort';
import { candidateList, element, findPair, setWord, wordAt, world } from '../state';
import { zero } from '../vectors';
import { Mover } from './movers';

/** Adds the first `found` of the candidate list to a ball's pairs, unless there is no room. Returns whether any was new. */
export function addPartners(mover: Mover, found: u32): bool {
  const list = candidateList();
  const link = mover.link;
  const known = link.ballPairs + link.fixedPairs;
  memory.copy(list + 4 * found, world.pairs + 4 * link.pairStart, 4 * known);
  sortWords(list, found + known);
  const count = dropRepeats(list, found + known);
  if (count === known || !makeRoom(count)) return false;
  let balls: u32 = 0;
  for (let index: u32 = 0; index < count; index++) {
    const partner = wordAt(list, index);
    const old = mover.touched ? findPair(link, partner) : NONE;
    const impulses = old === NONE ? zero() : v128.load(changetype<usize>(element<Contact>(world.nextContacts, old)));
    v128.store(changetype<usize>(element<Contact>(world.nextContacts, blockNext + index)), impulses);
    setWord(world.pairs, blockNext + index, partner);
    balls += <u32>(partner < PARTNER_SLEEPER);
  }
  link.pairStart = blockNext;
  link.ballPairs = balls;
  link.fixedPairs = count - balls;
  fillBlockTo(blockNext + count);
  return true;
}

/** `findPair` for a ball's partner, which is added if need be. */
export function pairWith(mover: Mover, partner: u32): u32 {
  const pair = findPair(mover.link, partner);
  if (pair !== NONE) return pair;
  setWord(candidateList(), 0, partner);
  addPartners(mover, 1);
  return findPair(mover.link, partner);
}
