// Sorting lists of slots and partners.
import { setWord, wordAt } from './state';

/** Shell sort, with the gaps 1, 4, 13, 40… */
export function sortWords(list: usize, count: u32): void {
  let gap: u32 = 1;
  while (gap * 6 < count) gap = 3 * gap + 1;
  for (; gap > 0; gap /= 3) {
    for (let index = gap; index < count; index++) {
      const word = wordAt(list, index);
      let hole = index;
      for (; hole >= gap && wordAt(list, hole - gap) > word; hole -= gap) setWord(list, hole, wordAt(list, hole - gap));
      setWord(list, hole, word);
    }
  }
}

/** A word that sorts as the number does. */
export function sortable(value: f32): u32 {
  const bits = reinterpret<u32>(value);
  return bits ^ (<u32>(<i32>bits >> 31) | 0x80000000);
}

export function unsortable(word: u32): f32 {
  return reinterpret<f32>(word & 0x80000000 ? word ^ 0x80000000 : ~word);
}

/** Drops the repeats from a sorted list, and returns its new length. */
export function dropRepeats(list: usize, count: u32): u32 {
  let kept: u32 = min<u32>(count, 1);
  for (let index: u32 = 1; index < count; index++) {
    if (wordAt(list, index) !== wordAt(list, kept - 1)) setWord(list, kept++, wordAt(list, index));
  }
  return kept;
}

// @inline
function countBelow(low: v128, high: v128, slot: v128): u32 {
  return popcnt<u32>(i16x8.bitmask(i16x8.narrow_i32x4_s(i32x4.lt_s(low, slot), i32x4.lt_s(high, slot))));
}

/**
 * Sorts distinct slots, in a list with room for 16 more. Most lists are short: there each slot's place is the number
 * of smaller ones, which takes no branch that depends on the data.
 */
// @inline
export function sortSlots(list: usize, count: u32): void {
  if (count > 8) {
    sortWords(list, count);
  } else {
    const lanes = i32x4.splat(count);
    const beyond = i32x4.splat(0x7fffffff);
    const low = v128.bitselect(v128.load(list), beyond, i32x4.lt_s(i32x4(0, 1, 2, 3), lanes));
    const high = v128.bitselect(v128.load(list, 16), beyond, i32x4.lt_s(i32x4(4, 5, 6, 7), lanes));
    v128.store(list, low, 32);
    v128.store(list, high, 48);
    for (let index: u32 = 0; index < count; index++) {
      const slot = wordAt(list + 32, index);
      setWord(list, countBelow(low, high, i32x4.splat(slot)), slot);
    }
  }
}
