// Terser's pass over a bundle of esbuild's. Its choice of short names packs about 4% better.
import { minify } from 'terser';

/**
 * No function is moved into its caller, so stacks keep their frames and no call makes a new closure. Comparisons pack
 * better as they are written.
 */
const COMPRESS = {
  inline: false,
  reduce_funcs: false,
  keep_fnames: true,
  keep_classnames: true,
  passes: 2,
  comparisons: false,
  lhs_constants: false,
};

/** Returns the `code`, and its `map` if Terser's `options` ask for one. */
export function shrink(text, options) {
  return minify(text, { ecma: 2022, compress: COMPRESS, ...options });
}
