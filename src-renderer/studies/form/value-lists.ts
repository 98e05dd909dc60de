// Lists and ranges of values, as people type or paste them.
import { isNumber } from '../../shell/controls/number-input';

export type Scale = 'linear' | 'log';

/** Numbers or quantities, parted by commas, semicolons or tabs. Plain numbers may have just spaces. */
export function splitNumbers(text: string): string[] {
  const list = text.trim().replace(/^\[\s*|\s*\]$/g, '');
  // In "1,5 2,5" or "0,5" the comma is a decimal one, and must not make other numbers.
  const isParted = /[;\t\n]|\d +[-+.\d]|, /.test(list);
  if ((isParted && /\d,\d/.test(list)) || /^-?\d+,\d+( .*)?$|,0\d/.test(list)) {
    throw new Error('Write decimals with a point, and put a space after a comma between values.');
  }
  return list.split(/[,;\t\n]/).flatMap((piece) => {
    const words = piece.trim().split(/\s+/).filter(Boolean);
    return words.every(isNumber) ? words : [piece.trim()];
  });
}

/** Values that are not numbers: JSON, or for a text also bare words. */
export function splitSettings(text: string, present: unknown): unknown[] {
  if (typeof present === 'string' && !text.includes('"')) {
    return text.split(',').flatMap((word) => word.trim() || []);
  }
  try {
    return JSON.parse(`[${text}]`) as unknown[];
  } catch {
    throw new Error(`Write values as in the file, with commas between: ${JSON.stringify(present)}`);
  }
}

/** Without the noise of binary fractions, as in 0.30000000000000004. */
export function tidy(value: number): number {
  return Number(value.toPrecision(14));
}

export function checkRange(from: number, to: number, scale: Scale) {
  if (from === to) throw new Error('The two ends of the range are the same.');
  if (scale === 'log' && Math.min(from, to) <= 0) {
    throw new Error('A logarithmic range needs both ends above zero.');
  }
}

/** Both ends are among the values. */
export function spread(from: number, to: number, count: number, scale: Scale): number[] {
  checkRange(from, to, scale);
  const last = count - 1;
  const between = (i: number) =>
    scale === 'log' ? from * (to / from) ** (i / last) : (from * (last - i) + to * i) / last;
  const inner = Array.from({ length: count - 2 }, (_, i) => tidy(between(i + 1)));
  return [from, ...inner, to];
}
