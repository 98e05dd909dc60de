import { unitOf, type CaseFacts } from './units';

/** Each unit's size in SI. Temperatures differ by an offset instead. */
export const DISPLAY_UNITS = {
  stress: { Pa: 1, kPa: 1e3, MPa: 1e6, GPa: 1e9 },
  length: { m: 1, mm: 1e-3, um: 1e-6 },
  force: { N: 1, kN: 1e3, MN: 1e6 },
  temperature: { K: 0, degC: 273.15 },
};

export type Quantity = keyof typeof DISPLAY_UNITS;
/** A quantity that is absent stays in the case's own unit. */
export type DisplayUnits = { [Key in Quantity]?: keyof (typeof DISPLAY_UNITS)[Key] };

export interface UnitFacts {
  description: CaseFacts | null;
  temperatureScale: DisplayUnits['temperature'] | null;
}

export interface DisplayUnit {
  /** Empty where it is unknown. */
  label: string;
  /** From the case's own unit. */
  convert(value: number): number;
}

export const NO_UNIT: DisplayUnit = { label: '', convert: (value) => value };

export function unitLabel(unit: string): string {
  return { um: 'µm', degC: '°C' }[unit] ?? unit;
}

export function displayUnitOf(
  variable: string,
  { description, temperatureScale }: UnitFacts,
  chosen: DisplayUnits,
): DisplayUnit {
  if (variable === 'TEMPERATURE' && description?.units && temperatureScale && chosen.temperature) {
    const zeros = DISPLAY_UNITS.temperature;
    const offset = zeros[temperatureScale] - zeros[chosen.temperature];
    return { label: unitLabel(chosen.temperature), convert: (value) => value + offset };
  }
  const own = unitOf(variable, description);
  for (const quantity of ['stress', 'length', 'force'] as const) {
    const sizes: Record<string, number> = DISPLAY_UNITS[quantity];
    const wanted = chosen[quantity];
    if (!wanted || !(own in sizes)) continue;
    return { label: unitLabel(wanted), convert: (value) => value * (sizes[own] / sizes[wanted]) };
  }
  return { ...NO_UNIT, label: own };
}
