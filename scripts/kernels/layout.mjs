// Turns the kernels' memory layout into TypeScript: a cursor class for each record, and the constants.

const SIZES = { u8: 1, u16: 2, u32: 4, usize: 4, f32: 4, f64: 8, v128: 16 };
/** The views that a cursor has fields in, in the order that `cursorClass` takes them. */
const VIEWS = ['u32', 'f64', 'f32', 'u16'];

/** Fields are aligned to their own size, as the AssemblyScript compiler aligns them. */
function measure(name, body) {
  let size = 0;
  let alignment = 1;
  const fields = [];
  for (const [, field, type] of body.matchAll(/^ {2}(\w+): (\w+);$/gm)) {
    const bytes = SIZES[type];
    const offset = Math.ceil(size / bytes) * bytes;
    const view = type === 'usize' ? 'u32' : type;
    if (VIEWS.includes(view)) fields.push({ field, view, bytes, offset });
    size = offset + bytes;
    alignment = Math.max(alignment, bytes);
  }
  if (size % alignment !== 0) throw new Error(`${name} is ${size} bytes, which is no multiple of ${alignment}`);
  return { size, fields };
}

function cursor(name, body) {
  const { size, fields } = measure(name, body);
  const tables = VIEWS.map((kind) => {
    const lines = fields
      .filter(({ view }) => view === kind)
      .map(({ field, bytes, offset }) => `  ${field}: ${offset / bytes},\n`);
    return `{\n${lines.join('')}}`;
  });
  return `export interface ${name} extends Cursor {
${fields.map(({ field }) => `  ${field}: number;`).join('\n')}
}
export const ${name} = cursorClass<${name}>(${size}, ${tables.join(', ')});`;
}

export function translateLayout(source) {
  const constants = [...source.matchAll(/^export const (\w+): \w+ = (.+);$/gm)];
  const classes = [...source.matchAll(/^export class (\w+) \{\n([\s\S]*?)^\}/gm)];
  return [
    "import { type Cursor, cursorClass } from '../cursor.ts';\nexport type { Views } from '../cursor.ts';",
    ...constants.map(([, name, value]) => `export const ${name} = ${value};`),
    ...classes.map(([, name, body]) => cursor(name, body)),
    '',
  ].join('\n');
}
