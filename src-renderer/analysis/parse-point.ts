import type { Vector3 } from '../client/types';
import { isNumber } from '../shell/controls/number-input';

const METRES: Record<string, number> = { m: 1, cm: 1e-2, mm: 1e-3, um: 1e-6, µm: 1e-6, in: 0.0254 };

/** NaN for anything else, and for a unit in a case whose own is unknown. */
function parseLength(word: string, caseUnit: string): number {
  const unit = /(?:[cmuµ]?m|in)$/.exec(word)?.[0] ?? '';
  const number = word.slice(0, word.length - unit.length);
  if (!number || !isNumber(number)) return NaN;
  return unit ? Number(number) * (METRES[unit] / METRES[caseUnit]) : Number(number);
}

/** Numbers are parted by spaces, or by commas with or without them, but not both ways at once. */
export function parsePoint(text: string, caseUnit: string): Vector3 | null {
  const inner = text.replace(/^[[(]\s*|\s*[\])]$/g, '').replace(/ (?=[cmuµi])/g, '');
  // "1,5 2,5" has decimal commas, and must not be read as other numbers.
  const words = inner.split(inner.includes(', ') ? /\s*, +/ : inner.includes(' ') ? /\s+/ : ',');
  const lengths = words.map((word) => parseLength(word, caseUnit));
  if (lengths.length < 2 || lengths.length > 3 || lengths.some(Number.isNaN)) return null;
  const [x, y, z = 0] = lengths;
  return [x, y, z];
}
