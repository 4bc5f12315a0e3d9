// Only + - * / and sqrt give the same bits in every JavaScript engine, so everything else is built from them.

const HALF_PI_HIGH = 1.5707963267341256;
const HALF_PI_LOW = 6.077100506506192e-11;

/** The sine of `angle` plus `quarters` quarter turns, by Taylor series within an eighth of a turn. */
function turnedSine(angle: number, quarters: number): number {
  const nearest = Math.round(angle / (Math.PI / 2));
  const rest = angle - nearest * HALF_PI_HIGH - nearest * HALF_PI_LOW;
  const quadrant = (((nearest + quarters) % 4) + 4) % 4;
  const even = quadrant % 2 === 0;
  let sum = 1;
  for (let power = even ? 17 : 16; power > 1; power -= 2) sum = 1 - (sum * rest * rest) / (power * (power - 1));
  const value = even ? rest * sum : sum;
  return quadrant < 2 ? value : 0 - value;
}

export function sine(angle: number): number {
  return turnedSine(angle, 0);
}

export function cosine(angle: number): number {
  return turnedSine(angle, 1);
}

export function magnitude(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** Number `index` of the sequence that `seed` names, in [0, 1). The mixing constants are MurmurHash3's. */
export function randomAt(seed: number, index: number): number {
  let bits = Math.imul(seed ^ 0x5bd1e995, 0x85ebca6b) + Math.imul(index + 1, 0x9e3779b9);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 4_294_967_296;
}

/** A generator of numbers in [0, 1). */
export function seededRandom(seed: number): () => number {
  let index = 0;
  return (): number => randomAt(seed, index++);
}
