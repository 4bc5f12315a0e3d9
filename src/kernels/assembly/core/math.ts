// Functions built from exact arithmetic, so that they give the same bits everywhere.

export let sine: f64 = 0;
export let cosine: f64 = 1;

/** Sets `sine` and `cosine`: a Taylor series on a halved angle, doubled back. */
export function turnBy(angle: f64): void {
  let halvings = 0;
  let small = angle;
  for (; abs(small) > 0.125 && halvings < 1100; halvings++) small *= 0.5;
  const square = small * small;
  let s =
    small * (1 - square * (1 / 6.0) * (1 - square * 0.05 * (1 - square * (1 / 42.0) * (1 - square * (1 / 72.0)))));
  let c = sqrt(1 - s * s);
  for (; halvings > 0; halvings--) {
    const doubled = 2 * s * c;
    c = 1 - 2 * s * s;
    s = doubled;
  }
  sine = s;
  cosine = c;
}

/** e to the power of -x, for x ≥ 0: a Taylor series on a halved argument, squared back. */
export function decay(x: f64): f64 {
  if (x > 700) return 0;
  let halvings = 0;
  let small = x;
  for (; small > 0.0625; halvings++) small *= 0.5;
  let result: f64 = 1;
  for (let power: f64 = 8; power > 0; power--) result = 1 - (result * small) / power;
  for (; halvings > 0; halvings--) result *= result;
  return result;
}

// Plain comparisons: the built-in float `min` and `max` pay for handling NaN, which no state holds. V8 picks between
// two floats with a branch, but between two vectors without.
// @inline
export function lesser<T>(a: T, b: T): T {
  if (isFloat<T>()) return v128.extract_lane<T>(v128.pmin<T>(v128.splat<T>(a), v128.splat<T>(b)), 0);
  return b < a ? b : a;
}

// @inline
export function greater<T>(a: T, b: T): T {
  if (isFloat<T>()) return v128.extract_lane<T>(v128.pmax<T>(v128.splat<T>(a), v128.splat<T>(b)), 0);
  return a < b ? b : a;
}

// @inline
export function clamp<T>(value: T, low: T, high: T): T {
  return lesser<T>(greater<T>(value, low), high);
}

// @inline
export function norm<T>(x: T, y: T): T {
  return sqrt<T>(x * x + y * y);
}
