import { isObject } from '../platform/json';
import { isNumericArray } from '../platform/binary-reply';

const MAX_PLAIN_ENTRIES = 24;
const HEAD_ENTRIES = 8;
const ID_KEY = /(^|_)ids$/;

export interface ShapeOptions {
  fullArrays: boolean;
  verbatim?: readonly string[];
}

/** The numbers and shape of a numeric array, nested or not; undefined for any other list. */
function numbersOf(value: unknown): { numbers: ArrayLike<number>; shape: number[] } | undefined {
  if (isNumericArray(value)) return { numbers: value, shape: [value.length] };
  if (!Array.isArray(value) || value.length === 0) return undefined;
  if (value.every((entry) => typeof entry === 'number')) {
    return { numbers: value, shape: [value.length] };
  }
  const rows = value.map(numbersOf);
  const shape = rows[0]?.shape;
  if (!shape || rows.some((row) => `${row?.shape}` !== `${shape}`)) return undefined;
  const numbers = rows.flatMap((row) => Array.from(row?.numbers ?? []));
  return { numbers, shape: [value.length, ...shape] };
}

function summarize(numbers: ArrayLike<number>, shape: number[]) {
  let [min, max, squares] = [Infinity, -Infinity, 0];
  for (let index = 0; index < numbers.length; index++) {
    // Unlike comparisons, these let a NaN show.
    min = Math.min(min, numbers[index]);
    max = Math.max(max, numbers[index]);
    squares += numbers[index] ** 2;
  }
  const head = Array.from({ length: HEAD_ENTRIES }, (_, index) => numbers[index]);
  return { _array: true, shape, min, max, l2_norm: Math.sqrt(squares), head };
}

/** Makes a reply fit for JSON and for an agent's context. */
export function shapeReply(value: unknown, options: ShapeOptions): unknown {
  // JSON would turn these into null, which reads as "no value".
  if (typeof value === 'number' && !Number.isFinite(value)) return String(value);
  if (Array.isArray(value) || isNumericArray(value)) {
    const array = options.fullArrays ? undefined : numbersOf(value);
    if (array && array.numbers.length > MAX_PLAIN_ENTRIES) {
      return shapeReply(summarize(array.numbers, array.shape), { fullArrays: true });
    }
    return Array.from(value as ArrayLike<unknown>, (entry) => shapeReply(entry, options));
  }
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => {
      const isWhole = ID_KEY.test(key) || options.verbatim?.includes(key);
      return [key, shapeReply(member, isWhole ? { fullArrays: true } : options)];
    }),
  );
}
