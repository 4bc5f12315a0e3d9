// A contact keeps its normal and the sum of its normal impulses as one vector, its push.
import { type Contact, LARGEST_PUSH } from './generated/layout.ts';
import { magnitude } from './math.ts';

/** The sum of a contact's normal impulses in the last step. */
export function totalOf(contact: Contact): number {
  return magnitude(contact.pushX, contact.pushY);
}

export function setPush(contact: Contact, normalX: number, normalY: number, total: number): void {
  contact.pushX = normalX * Math.min(total, LARGEST_PUSH);
  contact.pushY = normalY * Math.min(total, LARGEST_PUSH);
}
