// What contacts remember from one step to the next: impulses for the warm start, and debts of overlap.
import { Ball, BLANK_CONTACT, Contact } from '../layout';
import { contactsOf } from '../state';
import { mul, storeRows, zero } from '../vectors';
import { owedOverlap } from './debts';
import { Batch, OWES, part, ROLLS } from './records';

export const CONTACT: usize = offsetof<Contact>();
const REMEMBERED: usize = offsetof<Contact>('normalImpulse');

/** The three impulses and the debt. */
// @inline
export function remembered(contact: Contact): v128 {
  return v128.load(changetype<usize>(contact), REMEMBERED);
}

// @inline
function matchOld(partners: v128, old: usize, last: usize, found: v128): v128 {
  const contact = min<usize>(old, last);
  return v128.bitselect(i32x4.splat(<i32>contact), found, i32x4.eq(partners, v128.load32_splat(contact)));
}

/** For each of four partners, the contact that a ball remembers, or else the blank one. */
// @inline
export function findOld(partners: v128, ball: Ball): v128 {
  const first = changetype<usize>(contactsOf(ball));
  const end = first + ball.contactCount * CONTACT;
  let found = i32x4.splat(BLANK_CONTACT);
  const last = select<usize>(end - CONTACT, BLANK_CONTACT, first < end);
  let old = first;
  do {
    found = matchOld(partners, old, last, found);
    found = matchOld(partners, old + CONTACT, last, found);
    found = matchOld(partners, old + 2 * CONTACT, last, found);
    found = matchOld(partners, old + 3 * CONTACT, last, found);
    old += 4 * CONTACT;
  } while (old < end);
  return found;
}

/** Stores four columns as the vector at `field` of a batch's four contacts. */
// @inline
function storeColumns(batch: Batch, field: usize, first: v128, second: v128, third: v128, fourth: v128): void {
  const a = changetype<usize>(batch.contact0);
  const b = changetype<usize>(batch.contact1);
  const c = changetype<usize>(batch.contact2);
  storeRows(a, b, c, changetype<usize>(batch.contact3), field, first, second, third, fourth);
}

/** Stores what only some parts have. */
function storeRollsAndDebts(): void {
  for (let address = part.batches; address < part.batchesEnd; address += part.stride) {
    const batch = changetype<Batch>(address);
    const roll = part.features & ROLLS ? batch.rollImpulse : zero();
    const debt = part.features & OWES ? owedOverlap(batch) : zero();
    storeColumns(batch, REMEMBERED, batch.normalImpulse, batch.tangentImpulse, roll, debt);
  }
}

export function storeContacts(): void {
  const end = part.batchesEnd;
  const stride = part.stride;
  for (let address = part.batches; address < end; address += stride) {
    const batch = changetype<Batch>(address);
    const partners = i32x4(batch.b0.slot, batch.b1.slot, batch.b2.slot, batch.b3.slot);
    const total = batch.normalTotal;
    storeColumns(batch, 0, partners, mul(total, batch.normalX), mul(total, batch.normalY), batch.tangentTotal);
    storeColumns(batch, REMEMBERED, batch.normalImpulse, batch.tangentImpulse, zero(), zero());
    const loaded = i32x4.bitmask(f32x4.gt(batch.normalImpulse, zero()));
    if (!loaded) continue;
    batch.a0.held |= loaded & 1;
    batch.a1.held |= loaded & 2;
    batch.a2.held |= loaded & 4;
    batch.a3.held |= loaded & 8;
  }
  if (part.features & (ROLLS | OWES)) storeRollsAndDebts();
}
