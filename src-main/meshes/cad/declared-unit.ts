import type { LengthUnit } from '../store/schema';
import type { CadFile } from './recipe';

const UNIT_WORDS: [RegExp, LengthUnit][] = [
  [/'INCH(?:ES)?'/i, 'in'],
  [/'(?:FOOT|FEET)'/i, 'ft'],
  [/'MET(?:RE|ER)'|\(\s*\$\s*,\s*\.METRE\./i, 'm'],
  [/CENTI/i, 'cm'],
  [/MICRO/i, 'um'],
];

const IGES_UNITS: Record<string, LengthUnit> = { 1: 'in', 4: 'ft', 6: 'm', 9: 'um', 10: 'cm' };
const IGES_UNIT_FIELD = 13;

/** A file defines more units than it uses: inches are defined by way of millimetres. */
function stepUnit(text: string): LengthUnit | null {
  const assigned = /GLOBAL_UNIT_ASSIGNED_CONTEXT\s*\(\s*\(([^)]*)\)/.exec(text)?.[1] ?? '';
  const definition = (assigned.match(/#\d+/g) ?? [])
    .map((id) => new RegExp(`${id}\\s*=([^;]*);`).exec(text)?.[1] ?? '')
    .find((record) => record.includes('LENGTH_UNIT'));
  if (!definition) return null;
  return UNIT_WORDS.find(([words]) => words.test(definition))?.[1] ?? 'mm';
}

function igesUnit(text: string): LengthUnit | null {
  let rest = [...text.matchAll(/^(.{72})G[ \d]{7}/gm)].map((line) => line[1]).join('');
  if (!rest) return null;
  const delimiter = /^\s*1H(.)/.exec(rest)?.[1] ?? ',';
  for (let field = 0; field < IGES_UNIT_FIELD; field++) {
    // A text starts with its length, and may hold the delimiter.
    const counted = /^\s*(\d+)H/.exec(rest);
    const textEnd = counted ? counted[0].length + Number(counted[1]) : 0;
    rest = rest.slice(rest.indexOf(delimiter, textEnd) + 1);
  }
  return IGES_UNITS[Number.parseInt(rest, 10)] ?? 'mm';
}

/**
 * OpenCASCADE converts from the file's true unit into this one. So a rare unit, or an assembly
 * of mixed ones, is right too: it comes in millimetres, or in the first of them.
 */
export function declaredUnit(bytes: Buffer, format: CadFile['format']): LengthUnit | null {
  if (format === 'step') return stepUnit(bytes.toString('latin1'));
  return format === 'iges' ? igesUnit(bytes.toString('latin1', 0, 1 << 20)) : null;
}
