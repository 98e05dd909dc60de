import type { UnitSystem } from '../../platform/unit-systems';
import { compose, type Affine } from '../edit/transform';
import { spaceDimension } from '../entity-names';
import { boundsOf } from '../query/bounds';
import type { TypeChoice } from './retype';
import type { Space } from '../type-names';

const MICROMETRES = { m: 1e6, cm: 1e4, mm: 1e3, um: 1, in: 25_400, ft: 304_800 };
const FLATNESS = 1e-9;

export interface UnitChoice {
  length_unit?: keyof typeof MICROMETRES;
  units?: UnitSystem;
}

export const UNIT_REMINDER =
  'The coordinates are taken as they are. Give length_unit to scale them into the unit system.';

export function scaleCoordinates(coordinates: Float64Array, { length_unit, units }: UnitChoice) {
  const to = MICROMETRES[units === 'mm-N-t-s' ? 'mm' : 'm'];
  const from = length_unit ? MICROMETRES[length_unit] : to;
  if (from === to) return { coordinates, scale: 1 };
  // Dividing by 1000 gives the short decimal that multiplying by 0.001 can miss.
  const scaled = coordinates.map((x) => (from < to ? x / (to / from) : x * (from / to)));
  return { coordinates: scaled, scale: from / to };
}

/** For a mesh that is flat along each axis: which of its axes become x and y. */
const PLANE_AXES = [
  { kept: [1, 2], turn: [0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0], text: 'its y is x, and its z is y' },
  {
    kept: [0, 2],
    turn: [1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0],
    text: 'its x is x, and its z is y',
  },
  { kept: [0, 1], turn: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0], text: 'x and y are unchanged' },
];

interface Placed {
  coordinates: Float64Array;
  space: Space;
  notes: string[];
  /** From the given coordinates to the new ones. */
  map: Affine;
}

/** Kratos solves a plane problem in z = 0. Anything else is taken as cells in space. */
export function placeInSpace(xyz: Float64Array, dimension: number, choice: TypeChoice): Placed {
  const { min, max } = boundsOf(xyz);
  const sizes = max.map((high, axis) => high - min[axis]);
  const tolerance = FLATNESS * Math.max(...sizes);
  const flat = sizes.findLastIndex((size) => size <= tolerance);
  const named = choice.element_name ? spaceDimension(choice.element_name) : undefined;
  const inSpace: Placed = { coordinates: xyz, space: 3, notes: [], map: PLANE_AXES[2].turn };
  if (dimension === 3 || named === 3 || flat < 0) return inSpace;

  const plane = `The mesh lies in the plane ${'xyz'[flat]} = ${min[flat]}`;
  const isAtZero = flat === 2 && Math.abs(min[2]) <= tolerance;
  const wantsPlane = named === 2 || choice.physics === 'thermal' || choice.physics === 'fluid';
  if (!isAtZero && !wantsPlane && (flat !== 2 || dimension < 2)) {
    const note = `${plane}, so it is taken as a surface in space. For a plane problem, give a 2D element_name.`;
    return { ...inSpace, notes: dimension === 2 ? [note] : [] };
  }
  const { kept, turn, text } = PLANE_AXES[flat];
  const coordinates = xyz.map((_, i) => (i % 3 === 2 ? 0 : xyz[i - (i % 3) + kept[i % 3]]));
  const lower = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, -turn[8 + flat] * min[flat] + 0];
  const notes = isAtZero ? [] : [`${plane} and is moved to z = 0: ${text}.`];
  return { coordinates, space: 2, notes, map: compose(lower, turn) };
}
