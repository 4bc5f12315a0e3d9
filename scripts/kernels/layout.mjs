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

/** Each field's index is given as its step from the last one's. That is mostly 1, which gzip makes little of. */
function table(fields) {
  const indexOf = (field) => (field ? field.offset / field.bytes : -1);
  return `{ ${fields.map((own, rank) => `${own.field}: ${indexOf(own) - indexOf(fields[rank - 1])}`).join(', ')} }`;
}

function cursor(name, body, uses) {
  const { size, fields } = measure(name, body);
  if (!uses.record(name)) return `export const ${name} = { BYTES: ${size} };`;
  const tables = VIEWS.map((kind) => table(fields.filter(({ field, view }) => view === kind && uses.field(field))));
  return `export interface ${name} extends Cursor {
${fields.map(({ field }) => `  ${field}: number;`).join('\n')}
}
export const ${name} = cursorClass<${name}>(${size}, ${tables.join(', ').replace(/(, \{ {2}\})+$/, '')});`;
}

/** `uses` says which records need a cursor, and which fields. */
export function translateLayout(source, uses = { record: () => true, field: () => true }) {
  const constants = [...source.matchAll(/^export const (\w+): \w+ = (.+);$/gm)];
  const classes = [...source.matchAll(/^export class (\w+) \{\n([\s\S]*?)^\}/gm)];
  return [
    "import { type Cursor, cursorClass } from '../cursor.ts';\nexport type { Views } from '../cursor.ts';",
    ...constants.map(([, name, value]) => `export const ${name} = ${value};`),
    ...classes.map(([, name, body]) => cursor(name, body, uses)),
    '',
  ].join('\n');
}
