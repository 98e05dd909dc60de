import { LRUCache } from 'lru-cache';
import type { Field, Grid } from '../mesh/grid';
import { statisticsOf, type Extremes } from '../mesh/query/statistics';
import { curveSurface } from '../meshes/curved-surface';
import { MEGABYTE, sizeInMemory } from '../meshes/file-cache';
import { buildSurface, geometryKey } from '../meshes/surface';
import type { Surface } from '../meshes/surface-schema';
import { allFields } from './derived/fields';
import { extremePlaces } from './extreme-places';
import type { FrameFields, SurfaceField } from './field-schema';
import { describeVariable } from './variables';

const MAX_SKIN_BYTES = 256 * MEGABYTE;
/** A mesh that moves has a new skin at every step. */
const MOST_SKINS = 32;

export interface Skin {
  surface: Surface;
  /** The index in the file of each drawn cell. */
  cellIndices: Uint32Array;
}

// The steps of a run share their geometry, so a change of step costs no skinning.
const skins = new LRUCache<string, Skin>({
  max: MOST_SKINS,
  maxSize: MAX_SKIN_BYTES,
  sizeCalculation: (skin) => Math.min(MAX_SKIN_BYTES, sizeInMemory(skin)),
});
const keys = new WeakMap<Grid, string>();

export function geometryKeyOf(grid: Grid): string {
  const key = keys.get(grid) ?? geometryKey(grid.nodes, grid.cells);
  keys.set(grid, key);
  return key;
}

export function skinOf(grid: Grid): Skin {
  const key = geometryKeyOf(grid);
  const cached = skins.get(key);
  if (cached) return cached;
  const built = buildSurface(grid.nodes, grid.cells, key);
  const curved = curveSurface(built, grid.cells);
  const surface = { ...built.surface, ...(curved && { curved }) };
  const skin = { surface, cellIndices: built.drawnCells.indices };
  skins.set(key, skin);
  return skin;
}

function rangeOf(extremes?: Extremes): [number, number] | null {
  return extremes ? [extremes.min, extremes.max] : null;
}

export function onSkin(grid: Grid, field: Field, skin: Skin): SurfaceField {
  const { components } = field;
  const indices = field.association === 'point' ? skin.surface.node_indices : skin.cellIndices;
  const values = new Float64Array(indices.length * components);
  for (let i = 0; i < indices.length; i++) {
    for (let k = 0; k < components; k++)
      values[i * components + k] = field.values[indices[i] * components + k];
  }
  return drawnField(grid, field, values);
}

const ranges = new WeakMap<Field, Omit<SurfaceField, 'values'>>();

/** A field's values on what is drawn, with its ranges over the whole model. */
export function drawnField(grid: Grid, field: Field, values: Float64Array): SurfaceField {
  const whole = ranges.get(field) ?? describeWhole(grid, field);
  ranges.set(field, whole);
  return { ...whole, values };
}

function describeWhole(grid: Grid, field: Field) {
  const statistics = statisticsOf(field);
  return {
    ...describeVariable(grid, field),
    component_ranges: statistics.components.map(rangeOf),
    magnitude_range: rangeOf(statistics.magnitude),
    ...extremePlaces(grid, field, statistics),
    non_finite_count: statistics.nonFiniteCount,
  };
}

export function frameFields(grid: Grid, variables: string[]): FrameFields {
  const skin = skinOf(grid);
  return {
    geometry_key: skin.surface.geometry_key,
    variables: allFields(grid).map((field) => describeVariable(grid, field)),
    fields: variables
      .flatMap((name) => allFields(grid).filter((field) => field.name === name))
      .map((field) => onSkin(grid, field, skin)),
  };
}
