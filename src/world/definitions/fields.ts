// The small schemas that definitions, commands and files are built from, each with its own wording.

import * as v from 'valibot';
import { limits } from '../limits.ts';
import { withoutNegativeZero } from './accept.ts';
import { badKeys, mustBe, notANumber, notOneOf } from './check.ts';

type Schema<Value> = v.GenericSchema<Value>;

function figure(value: number): string {
  const size = Math.abs(value);
  return size >= 1e6 && /^10*$/.test(BigInt(size).toString()) ? value.toExponential().replace('+', '') : String(value);
}

export function between(min: number, max: number): Schema<number> {
  const message = mustBe(`from ${figure(min)} to ${figure(max)}`);
  return v.pipe(v.number(notANumber), v.minValue(min, message), v.maxValue(max, message), withoutNegativeZero);
}

export function whole(min: number, max: number): Schema<number> {
  const message = mustBe(`a whole number from ${figure(min)} to ${figure(max)}`);
  return v.pipe(
    v.number(notANumber),
    v.integer(message),
    v.minValue(min, message),
    v.maxValue(max, message),
    withoutNegativeZero,
  );
}

export function oneOf<const Options extends readonly string[]>(options: Options): Schema<Options[number]> {
  return v.picklist(options, notOneOf(options));
}

export function record<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.StrictObjectSchema<Entries, v.ErrorMessage<v.StrictObjectIssue>> {
  return v.strictObject(entries, badKeys(Object.keys(entries)));
}

/** One of several records, told apart by `key`. */
export function kinds<const Key extends string, const Options extends v.VariantOptions<Key>>(
  key: Key,
  options: Options,
): v.VariantSchema<Key, Options, v.ErrorMessage<v.VariantIssue>> {
  const names = options.map(
    (option) => (option as unknown as { entries: Record<string, { literal: string }> }).entries[key].literal,
  );
  return v.variant(key, options, (issue) => (issue.path ? notOneOf(names) : mustBe('an object'))(issue));
}

export function list<Item extends v.GenericSchema>(item: Item): v.ArraySchema<Item, v.ErrorMessage<v.ArrayIssue>> {
  return v.array(item, mustBe('an array'));
}

/** A list of `min` to `max` items. One that is too long is refused without being read. */
export function listOf<Item>(item: Schema<Item>, min: number, max: number, noun: string): Schema<Item[]> {
  const tooLong = mustBe(`at most ${max} ${noun}`);
  const items = v.pipe(
    list(item),
    v.minLength(min, mustBe(`at least ${min} ${min === 1 ? noun.slice(0, -1) : noun}`)),
    v.maxLength(max, tooLong),
  );
  const refused = v.custom<Item[]>(() => false, tooLong);
  return v.lazy((input) => (Array.isArray(input) && input.length > max ? refused : items));
}

/** Either of two schemas, chosen by the input so that a fault is worded by the one that was meant. */
export function plainOrRecord<Plain extends v.GenericSchema, Fields extends v.GenericSchema>(
  plain: Plain,
  fields: Fields,
): v.LazySchema<v.UnionSchema<[Plain, Fields], string> | Plain | Fields> {
  // The JSON Schema converter asks with no input, and gets both.
  const both = v.union([plain, fields], 'is missing.');
  return v.lazy((input) => {
    if (input === undefined) return both;
    return typeof input === 'object' && input !== null ? fields : plain;
  });
}

/** One of two records in the same way: the first if the input has that key. */
export function eitherByKey<First, Second>(
  key: string,
  first: Schema<First>,
  second: Schema<Second>,
): Schema<First | Second> {
  const both = v.union([first, second], 'is missing.');
  return v.lazy((input) => (input === undefined ? both : key in Object(input) ? first : second));
}

/** A number or one word, chosen by the input in the same way. */
export function numberOr<const Word extends string>(word: Word, number: Schema<number>): Schema<Word | number> {
  const worded = v.literal(word, mustBe(`a number or "${word}"`));
  const both = v.union([number, worded], 'is missing.');
  return v.lazy((input) => {
    if (input === undefined) return both;
    return typeof input === 'string' && Number.isNaN(Number(input)) ? worded : number;
  });
}

export const flag = v.boolean(mustBe('true or false'));
export const text = v.string(mustBe('text'));
export const anyNumber = v.number(notANumber);
export const natural = whole(0, Number.MAX_SAFE_INTEGER);
export const id = whole(1, Number.MAX_SAFE_INTEGER);
/** Signed too, since `~2` and `1 << 31` are negative in JavaScript. */
export const bits = whole(-0x80000000, 0xffffffff);
export const coordinate = between(-limits.coordinate, limits.coordinate);
export const distance = between(0, limits.coordinate);
export const speed = between(-limits.speed, limits.speed);
/** A force, an impulse or the like, whose sensible size depends on the masses. */
export const amount = between(0, 1e30);
export const signedAmount = between(-1e30, 1e30);

export const point = record({ x: coordinate, y: coordinate });

/** A call's argument may be anything with an `x` and a `y`, such as a ball or a DOMPoint. */
export function anyVec(part: Schema<number>): Schema<{ x: number; y: number }> {
  return v.object({ x: part, y: part }, badKeys(['x', 'y']));
}

const hexMessage = mustBe('a colour such as 0xff8800 or "#ff8800"');
const hexColor = v.pipe(
  v.string(),
  v.regex(/^#[0-9a-fA-F]{6}$/, hexMessage),
  v.transform((hex: string): number => Number.parseInt(hex.slice(1), 16)),
);
export const rgb = whole(0, 0xffffff);
const anyColor = v.union([rgb, hexColor], 'is missing.');
/** Text becomes the number. */
export const color = v.lazy((input) =>
  input === undefined ? anyColor : typeof input === 'string' ? hexColor : rgb,
) as Schema<number>;

/** Null asks for none, where a change that is left out would keep the old one. */
export function orNone<Value>(
  schema: Schema<Value>,
): v.OptionalSchema<v.NullableSchema<Schema<Value>, undefined>, undefined> {
  return v.optional(v.nullable(schema));
}

/** `[min, max]`. */
export function interval(end: Schema<number>): Schema<[number, number]> {
  return listOf(end, 2, 2, 'numbers') as Schema<[number, number]>;
}
