import Qty from 'js-quantities';
import type { UnitSystem } from '../schema';
import type { Powers } from './dimensions';

/** What is wrong with a quantity, as a sentence that tells what to write. */
export class QuantityFault extends Error {}

const BASES = ['<kilogram>', '<meter>', '<second>', '<kelvin>'];
const PURE = ['<1>', '<radian>'];

// Engineers' spellings that the library lacks, or reads as something else.
const SPELLINGS = new Map(
  Object.entries({
    t: 'tonne',
    Nm: 'N*m',
    kNm: 'kN*m',
    Nmm: 'N*mm',
    '°': 'deg',
    '°C': 'degC',
    '°F': 'degF',
  }),
);
const AMBIGUOUS = new Map(
  Object.entries({
    mK: 'm*K',
    ton: 'tonne or lb',
    tons: 'tonne or lb',
    gal: 'L or m^3',
    mil: 'mm or in',
    C: 'degC',
    F: 'degF',
    tempC: 'degC',
    tempF: 'degF',
  }),
);

/** The size of a unit in a system. Degrees count as differences of temperature. */
export function readUnit(name: string, system: UnitSystem): { size: number; powers: Powers } {
  const instead = AMBIGUOUS.get(name);
  if (instead) throw new QuantityFault(`"${name}" has several meanings. Write ${instead}`);
  const base = Qty.parse(`1 ${SPELLINGS.get(name) ?? name.replace('μ', 'u')}`)?.toBase();
  const parts = base ? [...base.numerator, ...base.denominator] : [];
  if (!base || parts.some((part) => !BASES.includes(part) && !PURE.includes(part))) {
    throw new QuantityFault(`"${name}" is no unit of mechanics or heat. Capitals count, as in MPa`);
  }
  const count = (list: readonly string[], unit: string) =>
    list.filter((one) => one === unit).length;
  const [mass, length, time, temperature] = BASES.map(
    (unit) => count(base.numerator, unit) - count(base.denominator, unit),
  );
  const size = system === 'SI' ? base.scalar : base.scalar * 1000 ** (length - mass);
  return { size, powers: [mass, length, time, temperature] };
}
