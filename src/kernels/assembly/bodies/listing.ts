// Takes the pairs that have a body in them out of a part's entries, and lists the pairs of its bodies with walls.

import { pairRangeAt, partnerOf } from '../broad-phase/layout';
import { Contact, pieceAt } from '../contacts/layout';
import { surfaceOf } from '../contacts/surfaces';
import { take, takeRecords } from '../core/arena';
import { Arena, PARTNER_INDEX, PARTNER_PIECE, world } from '../core/layout';
import { element } from '../core/memory';
import { islandIndexOf } from '../islands/layout';
import { Body, bodyAt, nextBody } from '../soft-step/body';
import { featuresOf } from '../soft-step/load';
import { BOUNCES, Entry, part } from '../soft-step/part';
import { beginGuard } from './across';
import { hasBodyBound, isNearBody, isSensor, isZone } from './pairs';
import { BodyPair, FOLLOWED, Followed, OWN, RigidPart, rigidPart } from './records';

const ENTRY: usize = offsetof<Entry>();
export const BODY_PAIR: usize = offsetof<BodyPair>();

/** Returns false if there is no room. */
export function beginRigidPart(arena: Arena): bool {
  if (part.rigid) return true;
  part.rigid = takeRecords<RigidPart>(arena, 1);
  if (part.rigid) memory.fill(part.rigid, 0, offsetof<RigidPart>());
  return part.rigid !== 0;
}

/** Counts one more contact for a pair, whose contacts come one after another. */
function addContact(a: Body, b: Body, partner: u32, contact: Contact): void {
  const own = rigidPart();
  let pair = changetype<BodyPair>(own.pairsEnd - BODY_PAIR);
  if (own.pairsEnd === own.pairs || pair.a !== a || pair.partner !== partner) {
    pair = changetype<BodyPair>(own.pairsEnd);
    own.pairsEnd += BODY_PAIR;
    pair.a = a;
    pair.b = b;
    pair.partner = partner;
    pair.contacts = contact;
    pair.count = 0;
    pair.owner = OWN;
  }
  pair.count++;
}

function listWalls(body: Body): void {
  const pairRange = pairRangeAt(body.slot);
  let next = pairRange.pairStart + pairRange.ballPairs;
  for (let index: u32 = 0; index < pairRange.fixedPairs; index++) {
    const partner = partnerOf(pairRange, pairRange.ballPairs + index);
    if (!(partner & PARTNER_PIECE) || isZone(partner)) continue;
    addContact(body, bodyAt(0), partner, element<Contact>(world.nextContacts, next));
    if (isSensor(partner)) continue;
    next++;
    part.features |= featuresOf(surfaceOf(partner));
    if (pieceAt(partner & PARTNER_INDEX).kick > 0) part.features |= BOUNCES;
  }
}

// @inline
function isDiverted(entry: Entry): bool {
  return isNearBody(entry.a.slot) && (hasBodyBound(entry.a.slot) || hasBodyBound(changetype<u32>(entry.b)));
}

/** For entries whose `b` is still a slot. Returns the end of those that are left, or 0 if there is no room. */
export function divertBodyPairs(arena: Arena, entries: usize, end: usize): usize {
  let bodies: u32 = 0;
  let room: u32 = 0;
  for (let address = part.bodies; address < part.bodiesEnd; address = nextBody(address)) {
    const slot = bodyAt(address).slot;
    if (!isNearBody(slot)) continue;
    const pairRange = pairRangeAt(slot);
    const isBody = hasBodyBound(slot);
    bodies += <u32>isBody;
    if (isBody) room += pairRange.fixedPairs;
    for (let index: u32 = 0; index < pairRange.ballPairs; index++)
      room += <u32>(isBody || hasBodyBound(partnerOf(pairRange, index)));
  }
  if (bodies + room === 0) return end;
  const lists = take(arena, <u32>(room * BODY_PAIR + bodies * FOLLOWED));
  if (!lists || !beginRigidPart(arena)) return 0;
  const own = rigidPart();
  own.bodies = own.bodiesEnd = lists;
  own.pairs = own.pairsEnd = lists + bodies * FOLLOWED;

  let kept = entries;
  for (let address = entries; address < end; address += ENTRY) {
    const entry = changetype<Entry>(address);
    const partner = changetype<u32>(entry.b);
    if (isDiverted(entry)) {
      addContact(entry.a, bodyAt(islandIndexOf(partner).local), partner, entry.contact);
    } else {
      v128.store(kept, v128.load(address));
      kept += ENTRY;
    }
  }
  for (let address = part.bodies; address < part.bodiesEnd && bodies > 0; address = nextBody(address)) {
    const body = bodyAt(address);
    if (!isNearBody(body.slot) || !hasBodyBound(body.slot)) continue;
    changetype<Followed>(own.bodiesEnd).body = body;
    beginGuard(changetype<Followed>(own.bodiesEnd));
    own.bodiesEnd += FOLLOWED;
    body.allowance = pairRangeAt(body.slot).margin;
    listWalls(body);
  }
  return kept;
}
