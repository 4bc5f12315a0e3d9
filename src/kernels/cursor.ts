// What the records of `assembly/layout.ts` are made of in TypeScript.

export interface Views {
  u8: Uint8Array;
  u16: Uint16Array;
  u32: Uint32Array;
  f32: Float32Array;
  f64: Float64Array;
}

/** Its fields are those of the record at `address`. */
export interface Cursor {
  readonly heap: Views;
  address: number;
  /** Points this cursor at element `index` of the array at `base`. */
  at(base: number, index: number): this;
}

interface CursorClass<Fields extends Cursor> {
  new (heap: Views, address?: number): Fields;
  readonly BYTES: number;
}

type Accessor = PropertyDescriptor & ThisType<Cursor>;

// Each view has its own pair of functions, so that V8 sees one kind of array in each.
const ACCESSORS: ((index: number) => Accessor)[] = [
  (index: number): Accessor => ({
    get(): number {
      return this.heap.u32[(this.address >>> 2) + index];
    },
    set(value: number): void {
      this.heap.u32[(this.address >>> 2) + index] = value;
    },
  }),
  (index: number): Accessor => ({
    get(): number {
      return this.heap.f64[(this.address >>> 3) + index];
    },
    set(value: number): void {
      this.heap.f64[(this.address >>> 3) + index] = value;
    },
  }),
  (index: number): Accessor => ({
    get(): number {
      return this.heap.f32[(this.address >>> 2) + index];
    },
    set(value: number): void {
      this.heap.f32[(this.address >>> 2) + index] = value;
    },
  }),
  (index: number): Accessor => ({
    get(): number {
      return this.heap.u16[(this.address >>> 1) + index];
    },
    set(value: number): void {
      this.heap.u16[(this.address >>> 1) + index] = value;
    },
  }),
];

/** `fields` has a table for each of the views u32, f64, f32 and u16, with each field's step from the one before. */
export function cursorClass<Fields extends Cursor>(
  bytes: number,
  ...fields: Record<string, number>[]
): CursorClass<Fields> {
  class Record implements Cursor {
    readonly heap: Views;
    address: number;

    constructor(heap: Views, address = 0) {
      this.heap = heap;
      this.address = address;
    }

    at(base: number, index: number): this {
      this.address = base + index * bytes;
      return this;
    }
  }
  for (const [view, table] of fields.entries()) {
    let index = -1;
    for (const name in table) {
      index += table[name];
      Object.defineProperty(Record.prototype, name, ACCESSORS[view](index));
    }
  }
  return Object.assign(Record, { BYTES: bytes }) as CursorClass<Fields>;
}
