// What contacts remember from one step to the next: impulses for the warm start, and debts of overlap.
import { Contact } from '../layout';
import { owedOverlap } from './debts';
import { Batch, Body, detailOf, OWES, part, ROLLS } from './records';
import { highHalves, lowHalves, zero, zipHigh, zipLow } from './vectors';

export const CONTACT: usize = offsetof<Contact>();
const REMEMBERED: usize = offsetof<Contact>('normalImpulse');
const READINGS: usize = offsetof<Contact>('normalX');

/** The three impulses and the debt. */
// @inline
export function remembered(contact: Contact): v128 {
  return v128.load(changetype<usize>(contact), REMEMBERED);
}

/**
 * Begins a new contact from the old one with the same partner, in a list from `old` to `end` that ascends.
 * With no old one, all its overlap is a debt. Returns where to look for the next partner.
 */
// @inline
export function recall(contact: Contact, partner: u32, old: usize, end: usize): usize {
  let next = old;
  while ((<u32>(next < end) & <u32>(changetype<Contact>(next).partner < partner)) !== 0) next += CONTACT;
  const known = <u32>(next < end) & <u32>(changetype<Contact>(next).partner === partner);
  const values = v128.bitselect(remembered(changetype<Contact>(next)), f32x4(0, 0, 0, 1e30), i32x4.splat(-known));
  contact.partner = partner;
  v128.store(changetype<usize>(contact), values, REMEMBERED);
  return next + known * CONTACT;
}

/** Stores four columns as the vector at `field` of a batch's four contacts. */
// @inline
function storeColumns(batch: Batch, field: usize, first: v128, second: v128, third: v128, fourth: v128): void {
  const low = zipLow(first, second);
  const lowRest = zipLow(third, fourth);
  const high = zipHigh(first, second);
  const highRest = zipHigh(third, fourth);
  v128.store(changetype<usize>(batch.contact0) + field, lowHalves(low, lowRest));
  v128.store(changetype<usize>(batch.contact1) + field, highHalves(low, lowRest));
  v128.store(changetype<usize>(batch.contact2) + field, lowHalves(high, highRest));
  v128.store(changetype<usize>(batch.contact3) + field, highHalves(high, highRest));
}

// @inline
function hold(body: Body, loaded: u32): void {
  detailOf(body).held |= loaded;
}

export function storeContacts(): void {
  const rolls = part.features & ROLLS;
  const owes = part.features & OWES;
  for (let address = part.batches; address < part.batchesEnd; address += part.stride) {
    const batch = changetype<Batch>(address);
    const roll = rolls ? batch.rollImpulse : zero();
    const debt = owes ? owedOverlap(batch) : zero();
    storeColumns(batch, REMEMBERED, batch.normalImpulse, batch.tangentImpulse, roll, debt);
    storeColumns(batch, READINGS, batch.normalX, batch.normalY, batch.normalTotal, batch.tangentTotal);
    const loaded = i32x4.bitmask(f32x4.gt(batch.normalImpulse, zero()));
    hold(batch.a0, loaded & 1);
    hold(batch.a1, loaded & 2);
    hold(batch.a2, loaded & 4);
    hold(batch.a3, loaded & 8);
  }
}
