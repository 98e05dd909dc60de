import type { UnitSystem } from '../schema';
import { DIMENSIONS, type Dimension, type Powers } from './dimensions';

/** What is wrong with a quantity, as a sentence that tells what to write. */
export class QuantityFault extends Error {}

const PREFIXES = { G: 1e9, M: 1e6, k: 1e3, h: 100, d: 0.1, c: 0.01, m: 1e-3, u: 1e-6, n: 1e-9 };
const INCH = 0.0254;
const POUND = 0.45359237;
const GRAVITY = 9.80665;
const PSI = (POUND * GRAVITY) / INCH ** 2;

type Unit = [name: string, inSi: number, of: Dimension | Powers, prefixes?: string];

const VOLUME: Powers = [0, 3, 0, 0];
const UNITS: Unit[] = [
  ['m', 1, 'length', 'kdcmun'],
  ['in', INCH, 'length'],
  ['ft', 12 * INCH, 'length'],
  ['L', 1e-3, VOLUME, 'm'],
  ['l', 1e-3, VOLUME, 'm'],
  ['g', 1e-3, 'mass', 'Mkm'],
  ['t', 1000, 'mass'],
  ['tonne', 1000, 'mass'],
  ['lb', POUND, 'mass'],
  ['s', 1, 'time', 'mun'],
  ['min', 60, 'time'],
  ['h', 3600, 'time'],
  ['Hz', 1, 'frequency', 'Mk'],
  ['rpm', Math.PI / 30, 'frequency'],
  ['N', 1, 'force', 'GMkmu'],
  ['kgf', GRAVITY, 'force'],
  ['lbf', POUND * GRAVITY, 'force'],
  ['kip', 1000 * POUND * GRAVITY, 'force'],
  ['Pa', 1, 'pressure', 'GMkhmu'],
  ['bar', 1e5, 'pressure', 'm'],
  ['atm', 101_325, 'pressure'],
  ['psi', PSI, 'pressure'],
  ['ksi', 1000 * PSI, 'pressure'],
  ['P', 0.1, 'dynamic_viscosity', 'c'],
  ['Nm', 1, 'moment', 'Mk'],
  ['Nmm', 1e-3, 'moment'],
  ['J', 1, 'moment', 'GMkm'],
  ['W', 1, 'power', 'GMkmu'],
  ['K', 1, 'temperature_change'],
  ['degC', 1, 'temperature_change'],
  ['degF', 5 / 9, 'temperature_change'],
  ['rad', 1, 'angle', 'm'],
  ['deg', Math.PI / 180, 'angle'],
];

const BY_NAME = new Map(
  UNITS.flatMap(([name, inSi, of, allowed = '']) => {
    const powers = typeof of === 'string' ? DIMENSIONS[of].powers : of;
    const prefixes = Object.entries(PREFIXES).filter(([prefix]) => allowed.includes(prefix));
    return [['', 1] as const, ...prefixes].map(
      ([prefix, factor]) => [prefix + name, { inSi: factor * inSi, powers }] as const,
    );
  }),
);

/** The size of a unit in a system. Degrees count as differences of temperature. */
export function readUnit(name: string, system: UnitSystem): { size: number; powers: Powers } {
  const unit = BY_NAME.get(name.replace(/^[µμ]/, 'u').replace('°', 'deg'));
  if (!unit) {
    const known = UNITS.map(([one]) => one).join(' ');
    throw new QuantityFault(
      `"${name}" is unknown. A formula may use x y z t and units, whose capitals count: ${known}, with prefixes as in kN or MPa`,
    );
  }
  const { inSi, powers } = unit;
  const [mass, length] = powers;
  return { size: system === 'SI' ? inSi : inSi * 1000 ** (length - mass), powers };
}
