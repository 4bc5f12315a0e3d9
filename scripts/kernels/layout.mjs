// Turns the kernels' memory layout into TypeScript: a cursor class for each record, and the constants.

const SIZES = { u8: 1, u16: 2, u32: 4, usize: 4, f32: 4, f64: 8, v128: 16 };

/** Fields are aligned to their own size, as the AssemblyScript compiler aligns them. */
function measure(name, body) {
  let size = 0;
  let alignment = 1;
  const fields = [];
  for (const [, field, type] of body.matchAll(/^ {2}(\w+): (\w+);$/gm)) {
    const bytes = SIZES[type];
    const offset = Math.ceil(size / bytes) * bytes;
    if (type !== 'v128') fields.push({ field, view: type === 'usize' ? 'u32' : type, bytes, offset });
    size = offset + bytes;
    alignment = Math.max(alignment, bytes);
  }
  if (size % alignment !== 0) throw new Error(`${name} is ${size} bytes, which is no multiple of ${alignment}`);
  return { size, fields };
}

function cursor(name, body) {
  const { size, fields } = measure(name, body);
  const accessors = fields.map(({ field, view, bytes, offset }) => {
    const cell = `this.heap.${view}[(this.address >>> ${Math.log2(bytes)}) + ${offset / bytes}]`;
    return `  get ${field}(): number { return ${cell}; }\n  set ${field}(value: number) { ${cell} = value; }`;
  });
  return `export class ${name} {
  static readonly BYTES = ${size};
  readonly heap: Views;
  address: number;
  constructor(heap: Views, address = 0) { this.heap = heap; this.address = address; }
  /** Points this cursor at element \`index\` of the array at \`base\`. */
  at(base: number, index: number): this { this.address = base + index * ${size}; return this; }
${accessors.join('\n')}
}`;
}

export function translateLayout(source) {
  const constants = [...source.matchAll(/^export const (\w+): \w+ = (.+);$/gm)];
  const classes = [...source.matchAll(/^export class (\w+) \{\n([\s\S]*?)^\}/gm)];
  return [
    'export interface Views { u8: Uint8Array; u16: Uint16Array; u32: Uint32Array; f32: Float32Array; f64: Float64Array }',
    ...constants.map(([, name, value]) => `export const ${name} = ${value};`),
    ...classes.map(([, name, body]) => cursor(name, body)),
    '',
  ].join('\n');
}
