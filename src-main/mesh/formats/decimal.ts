const DECIMAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?$/;

/** The nearest double, or NaN unless the whole text is a decimal number. */
export function parseDecimal(text: string): number {
  return DECIMAL.test(text) ? Number(text) : NaN;
}

/** The shortest text that reads back to the same bits. */
export function formatDecimal(value: number): string {
  return Object.is(value, -0) ? '-0' : String(value);
}

// Parsed, not computed: `10 ** n` need not be exact.
const EXACT_POWERS = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

export interface ByteCursor {
  readonly bytes: Buffer;
  position: number;
}

/**
 * Reads a number without making a string, where one rounding gives the right double: its digits
 * fit in 53 bits and its power of ten is exact. Otherwise gives NaN and leaves the cursor.
 */
export function readShortDecimal(cursor: ByteCursor): number {
  // Local, since the bundler turns a module's constants into variables, which slow this loop.
  const PLUS = 43;
  const MINUS = 45;
  const POINT = 46;
  const ZERO = 48;
  const NINE = 57;
  const UPPER_E = 69;
  const LOWER_E = 101;

  const { bytes } = cursor;
  let at = cursor.position;
  const negative = bytes[at] === MINUS;
  if (negative) at++;
  const first = at;
  let digits = 0;
  let exponent = 0;
  let byte = bytes[at];
  for (; byte >= ZERO && byte <= NINE; byte = bytes[++at]) digits = digits * 10 + (byte - ZERO);
  if (at === first) return NaN;
  if (byte === POINT) {
    for (byte = bytes[++at]; byte >= ZERO && byte <= NINE; byte = bytes[++at]) {
      digits = digits * 10 + (byte - ZERO);
      exponent--;
    }
  }
  if (byte === LOWER_E || byte === UPPER_E) {
    const sign = bytes[++at] === MINUS ? -1 : 1;
    if (bytes[at] === MINUS || bytes[at] === PLUS) at++;
    const firstOfPower = at;
    let power = 0;
    for (byte = bytes[at]; byte >= ZERO && byte <= NINE; byte = bytes[++at]) {
      power = power * 10 + (byte - ZERO);
    }
    if (at === firstOfPower) return NaN;
    exponent += sign * power;
  }
  if (!isSpace(byte) || digits > Number.MAX_SAFE_INTEGER || Math.abs(exponent) > 22) return NaN;
  cursor.position = at;
  const size = exponent < 0 ? digits / EXACT_POWERS[-exponent] : digits * EXACT_POWERS[exponent];
  return negative ? -size : size;
}

/** A space, or one of tab to carriage return. */
export function isSpace(byte: number): boolean {
  return byte === 32 || (byte >= 9 && byte <= 13);
}
