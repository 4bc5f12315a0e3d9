// The slower ways to make the library small, which only the package's build takes time for.
import { inflateSync } from 'node:zlib';
import zopfli from '@gfx/zopfli';
import binaryen from 'assemblyscript/binaryen';
import { minify } from 'terser';
import ts from 'typescript';

const FEATURES = ['Atomics', 'BulkMemory', 'BulkMemoryOpt', 'NontrappingFPToInt', 'SignExt', 'SIMD128'];

/** Deflate looks only 32 KB back, and fits its codes to each stretch, so it does best when like functions lie together. */
function sortByKind(kernels) {
  const functions = Array.from({ length: kernels.getNumFunctions() }, (_, index) => {
    const info = binaryen.getFunctionInfo(kernels.getFunctionByIndex(index));
    const text = binaryen.emitText(info.body);
    const count = (pattern) => text.split(pattern).length - 1;
    // From those that are mostly doubles to those that are mostly vectors.
    return { ...info, rank: (count(/\((?:v128|[if]\d+x)/) - 2 * count('(f64.')) / count('(') };
  });
  for (const { name, params, results, vars, body } of functions.sort((a, b) => a.rank - b.rank)) {
    kernels.removeFunction(name);
    kernels.addFunction(name, params, results, vars, body);
  }
}

/**
 * The index at which a function's locals of each type begin, at the earliest. An index then has one type in most
 * functions, and its byte is that of a frequent opcode, both of which suit deflate.
 */
const FIRST_LOCAL = { i32: 0, i64: 0, f64: 32, f32: 32, v128: 65 };

/** Renumbers the locals in a function's text, and fills the gaps with unused ones. */
function spreadLocals(text) {
  return text.replace(/( {2}\(local .+\n)+/, (declarations) => {
    const parameters = text.split('(param ').length - 1;
    const locals = [];
    for (const [type, first] of Object.entries(FIRST_LOCAL)) {
      const own = declarations.match(new RegExp(`.+ ${type}\\)`, 'g')) ?? [];
      const filler = locals.at(-1)?.replace(/\$\w+/, '') ?? '(local i32)';
      while (own.length > 0 && parameters + locals.length < first) locals.push(filler);
      locals.push(...own);
    }
    return locals.join('');
  });
}

/** Optimises the kernels once more, gives their exports the `shortNames`, and deflates them harder, in the same format. */
export async function squeezeKernels(base64, shortNames) {
  const kernels = binaryen.readBinary(inflateSync(Buffer.from(base64, 'base64')));
  kernels.setFeatures(FEATURES.reduce((all, name) => all | binaryen.Features[name], 0));
  const exports = Array.from({ length: kernels.getNumExports() }, (_, index) => kernels.getExportByIndex(index));
  for (const { name, value } of exports.map(binaryen.getExportInfo)) {
    kernels.removeExport(name);
    kernels.addFunctionExport(value, shortNames[name] || name);
  }
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(1);
  binaryen.setAlwaysInlineMaxSize(5);
  // Larger functions gain no speed from being merged into their caller, and deflate less well there.
  binaryen.setOneCallerInlineMaxSize(140);
  // Each run tidies what the last one inlined.
  for (let run = 0; run < 3; run++) kernels.optimize();
  sortByKind(kernels);
  const functions = kernels.emitText().split(/(?=\n \(func )/);
  const spread = binaryen.parseText(functions.map(spreadLocals).join(''));
  spread.setFeatures(kernels.getFeatures());
  return Buffer.from(await zopfli.zlibAsync(spread.emitBinary(), { numiterations: 60 })).toString('base64');
}

/** Turns the bundle's function declarations into variables, which can be arrows and are no longer hoisted. */
function assignFunctions(code) {
  const [{ expression }] = ts.createSourceFile('bundle.js', code, ts.ScriptTarget.Latest, true).statements.slice(-1);
  const functions = expression.expression.expression.body.statements.filter(ts.isFunctionDeclaration);
  return functions.reduceRight((text, declared) => {
    const { name, pos, end } = declared;
    return `${text.slice(0, pos)}var ${name.text}=${text.slice(pos, name.pos)}${text.slice(name.end, end)};${text.slice(end)}`;
  }, code);
}

/**
 * Terser uses each short name more often than esbuild does, which suits gzip. It must not move a function into its only
 * caller, which would then make it anew on every call.
 */
export async function squeezeCode(code) {
  const compress = {
    ...{ passes: 3, reduce_funcs: false, comparisons: false, lhs_constants: false, unsafe_arrows: true },
    pure_getters: true,
    global_defs: { '@Number.NEGATIVE_INFINITY': '-1 / 0', 'Number.MAX_SAFE_INTEGER': Number.MAX_SAFE_INTEGER },
  };
  const squeeze = async (text) => (await minify(text, { compress, ecma: 2020 })).code;
  // The second run picks its short names by the letters of what the first one left.
  return squeeze(await squeeze(assignFunctions(code)));
}
