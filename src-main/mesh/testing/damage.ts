import fc from 'fast-check';

const FRAGMENTS = ['', '\n', ' ', '0', '9', '-', ',', '(', '[', '/*', '//', '"', '<', '*', '='];
const WORDS = ['End', 'Begin ', '4000000000'];
const EXTREMES = '0 -1 0.5 999999999 2147483648 4294967295 9007199254740993 1e30 1e999 nan';

const edits = fc.array(
  fc.record({
    at: fc.nat(),
    removed: fc.nat(12),
    added: fc.oneof(
      fc.uint8Array({ maxLength: 3 }),
      fc.constantFrom(...FRAGMENTS, ...WORDS).map((text) => Buffer.from(text)),
    ),
  }),
  { minLength: 1, maxLength: 3 },
);

function withStrayBytes(originals: Buffer[]): fc.Arbitrary<Buffer> {
  return fc.tuple(fc.constantFrom(...originals), edits).map(([original, changes]) =>
    changes.reduce((bytes, { at, removed, added }) => {
      const start = at % bytes.length;
      const end = start + (removed > 6 ? added.length : removed);
      return Buffer.concat([bytes.subarray(0, start), added, bytes.subarray(end)]);
    }, original),
  );
}

/** Any of a file's numbers may be a count that a reader allocates by. */
function withExtremeNumber(originals: Buffer[]): fc.Arbitrary<Buffer> {
  const extreme = fc.constantFrom(...EXTREMES.split(' '));
  return fc.tuple(fc.constantFrom(...originals), fc.nat(), extreme).map(([original, at, value]) => {
    const text = original.toString('latin1');
    const numbers = [...text.matchAll(/\b\d+\b/g)];
    if (numbers.length === 0) return original;
    const { index, 0: digits } = numbers[at % numbers.length];
    return Buffer.from(text.slice(0, index) + value + text.slice(index + digits.length), 'latin1');
  });
}

/** The same for a count that is stored in binary. */
function withExtremeWord(originals: Buffer[]): fc.Arbitrary<Buffer> {
  const word = fc.constantFrom('ffffff7f', 'ffffffff', '7fffffff', '00000040');
  return fc.tuple(fc.constantFrom(...originals), fc.nat(), word).map(([original, at, hex]) => {
    const bytes = Buffer.from(original);
    bytes.write(hex, at % bytes.length, 'hex');
    return bytes;
  });
}

/** One of the files, with a few wrong bytes or an extreme number. */
export function damaged(originals: Buffer[]): fc.Arbitrary<Buffer> {
  return fc.oneof(
    { weight: 3, arbitrary: withStrayBytes(originals) },
    { weight: 2, arbitrary: withExtremeNumber(originals) },
    { weight: 1, arbitrary: withExtremeWord(originals) },
  );
}

const ODD_VALUES = [null, true, -1, 0, 0.5, 1e300, '', 'constructor', '__proto__', [], [[]], {}];

function placesIn(value: unknown): [holder: object, key: string][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) => [[value, key], ...placesIn(member)]);
}

/** Still JSON, but one value at any depth is gone or of another kind. */
export function withOddValue(documents: object[]): fc.Arbitrary<string> {
  const odd = fc.constantFrom<unknown>(...ODD_VALUES, undefined);
  return fc.tuple(fc.constantFrom(...documents), fc.nat(), odd).map(([document, at, value]) => {
    const copy = structuredClone(document);
    const places = placesIn(copy);
    const [holder, key] = places[at % places.length];
    Reflect.set(holder, key, value);
    return JSON.stringify(copy, null, 2);
  });
}
