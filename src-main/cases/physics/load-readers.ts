import type { Assignment } from './assignments';
import type { Physics } from './field';

/** The condition that reads each structural load, and the dimensions of its cells. */
const READERS: Record<string, { reads: RegExp; families: Record<number, string> }> = {
  POINT_LOAD: { reads: /PointLoad/, families: { 0: 'PointLoad' } },
  POINT_MOMENT: { reads: /PointMoment/, families: { 0: 'PointMoment' } },
  LINE_LOAD: { reads: /LineLoad/, families: { 1: 'LineLoad' } },
  SURFACE_LOAD: { reads: /SurfaceLoad/, families: { 2: 'SurfaceLoad' } },
  POSITIVE_FACE_PRESSURE: {
    reads: /(Line|Surface)Load/,
    families: { 1: 'LineLoad', 2: 'SurfaceLoad' },
  },
  NEGATIVE_FACE_PRESSURE: {
    reads: /(Line|Surface)Load/,
    families: { 1: 'LineLoad', 2: 'SurfaceLoad' },
  },
};

/** Conditions that are known to read nothing but the above, and to hold nothing. */
export const STOCK_CONDITION =
  /^((Axisym|SmallDisplacement)?(Point|Line|Surface)(Load|Moment)?Condition|WallCondition|ThermalFace)\d/;

export const LOADS: Record<Physics, string[]> = {
  structural: [...Object.keys(READERS), 'VOLUME_ACCELERATION'],
  thermal: ['HEAT_FLUX', 'FACE_HEAT_FLUX'],
  fluid: ['BODY_FORCE', 'EXTERNAL_PRESSURE'],
};

export function needsConditions(variable: string): boolean {
  return Object.hasOwn(READERS, variable);
}

export function mayRead(condition: string, variable: string): boolean {
  return READERS[variable].reads.test(condition) || !STOCK_CONDITION.test(condition);
}

/** The name of a condition that reads the load, on one of the given cells if any suits. */
export function readerFor(
  variable: string,
  space: number,
  cells: { dimension: number; nodeCount: number }[],
): string {
  const { families } = READERS[variable];
  const usual = space - 1 in families ? space - 1 : Number(Object.keys(families)[0]);
  const nodeCount = cells.find(({ dimension }) => dimension === usual)?.nodeCount ?? usual + 1;
  const named = variable === 'POINT_MOMENT' || usual === 2 ? 3 : space;
  return `${families[usual]}Condition${named}D${nodeCount}N`;
}

export function isForce({ variable }: Assignment): boolean {
  return /^((POINT|LINE|SURFACE)_LOAD|VOLUME_ACCELERATION|BODY_FORCE)$/.test(variable);
}

export function isPressure({ variable }: Assignment): boolean {
  return variable.endsWith('_FACE_PRESSURE');
}
