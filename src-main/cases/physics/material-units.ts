import { isPressure } from './load-readers';
import { extentsOf } from './mesh-questions';
import type { Model } from './model';

export interface Suspect {
  variable: 'YOUNG_MODULUS' | 'DENSITY';
  /** The unit that the number seems to be in, and the one that the rest of the case asks for. */
  seems: string;
  wanted: string;
  factor: number;
}

// Nothing of engineering interest is this many metres across and as soft as a metal in MPa.
const MILLIMETRE_SIZE = 50;

const between = (value: number, least: number, most: number) => value >= least && value < most;
const modulus = (seems: string, wanted: string, factor: number): Suspect => ({
  variable: 'YOUNG_MODULUS',
  seems,
  wanted,
  factor,
});
const density = (seems: string, wanted: string, factor: number): Suspect => ({
  variable: 'DENSITY',
  seems,
  wanted,
  factor,
});

/** A traction near the modulus would strain a linear model beyond all sense. */
function isOverloaded(model: Model, young: number): boolean {
  const tractions = model.assignments.filter(
    (load) =>
      isPressure(load) || load.variable === (model.dimension === 2 ? 'LINE_LOAD' : 'SURFACE_LOAD'),
  );
  return tractions.some(({ values }) => values.some((value) => Math.abs(value ?? 0) > 2 * young));
}

function inMetres(model: Model, young: number, mass: number): Suspect | undefined {
  if (between(mass, 1e-10, 3e-8)) return density('t/mm³', 'kg/m³', 1e12);
  if (between(mass, 0.5, 25) && young >= 1e9) return density('g/cm³', 'kg/m³', 1e3);
  const isDense = mass >= 1500 || isOverloaded(model, young);
  if (between(young, 0.5, 1e3) && (isDense || mass > 800 || !mass))
    return modulus('GPa', 'Pa', 1e9);
  return between(young, 1e3, 1e6) && (isDense || !mass) ? modulus('MPa', 'Pa', 1e6) : undefined;
}

function inMillimetres(young: number, mass: number): Suspect | undefined {
  if (young > 2e6) return modulus('Pa', 'MPa', 1e-6);
  if (between(mass, 100, 25_000)) return density('kg/m³', 't/mm³', 1e-12);
  if (between(mass, 0.5, 25)) return density('g/cm³', 't/mm³', 1e-9);
  if (between(mass, 5e-7, 2.5e-5)) return density('kg/mm³', 't/mm³', 1e-3);
  return between(young, 10, 1e3) && mass > 2.3e-9 && mass < 3e-8
    ? modulus('GPa', 'MPa', 1e3)
    : undefined;
}

/** `mass` is the density, or zero if there is none. Without stated units, it tells the system. */
export function suspectUnit(model: Model, young: number, mass: number): Suspect | undefined {
  if (model.units === 'SI') return inMetres(model, young, mass);
  if (model.units || between(mass, 1e-10, 3e-8)) return inMillimetres(young, mass);
  const isLarge = Math.max(...extentsOf(model.mesh)) >= MILLIMETRE_SIZE;
  if (isLarge && mass >= 1500 && between(young, 1e4, 1e6)) return inMillimetres(young, mass);
  const looksMetric = between(mass, 100, 25_000) || isOverloaded(model, young);
  return looksMetric ? inMetres(model, young, mass) : undefined;
}
