import { LRUCache } from 'lru-cache';
import { takeRows } from '../../mesh/edit/rows';
import { interpolate } from '../../mesh/filters/blend';
import { dimensionOf } from '../../mesh/filters/figure';
import type { Grid } from '../../mesh/grid';
import { MEGABYTE, sizeInMemory } from '../../meshes/file-cache';
import { caveatsOf } from '../derived/caveats';
import { drawnField, geometryKeyOf } from '../frames';
import { fieldsNamed } from '../variables';
import { applyFilter, type Outcome } from './apply';
import { numbersOn } from './numbers';
import type { Filter, Filtered, FilterNumbers } from './schema';
import { surfaceOf } from './surface';

const MAX_CUT_BYTES = 128 * MEGABYTE;
const MOST_CUTS = 16;

export interface FilterQuery {
  filter: Filter;
  variables: string[];
  /** Of a surface that the caller has. */
  geometry_key?: string;
}

function settle({ whyEmpty, ...outcome }: Outcome) {
  return { ...outcome, emptyReason: dimensionOf(outcome.drawn.simplices) < 0 ? whyEmpty() : null };
}

function prepare(grid: Grid, filter: Filter) {
  const outcome = settle(applyFilter(grid, filter));
  return { ...outcome, ...surfaceOf(grid, geometryKeyOf(grid), outcome.drawn, filter.kind) };
}

// A plane cuts all the steps of a run alike, so playing them only interpolates.
const cuts = new LRUCache<string, ReturnType<typeof prepare>>({
  max: MOST_CUTS,
  maxSize: MAX_CUT_BYTES,
  sizeCalculation: (cut) => Math.min(MAX_CUT_BYTES, sizeInMemory(cut)),
});

function prepared(grid: Grid, filter: Filter) {
  if (filter.kind !== 'slice' && filter.kind !== 'clip') return prepare(grid, filter);
  const key = geometryKeyOf(grid) + JSON.stringify(filter);
  const cut = cuts.get(key) ?? prepare(grid, filter);
  cuts.set(key, cut);
  return cut;
}

function fieldsOf(grid: Grid, variables: string[]) {
  return [...new Set(variables)].flatMap((name) => fieldsNamed(grid, name));
}

function measure(grid: Grid, outcome: ReturnType<typeof settle>, variables: string[]) {
  const { drawn, measured, details, emptyReason } = outcome;
  const numbers = numbersOn(grid, measured ?? [drawn], fieldsOf(grid, variables));
  return {
    empty_reason: emptyReason,
    ...numbers,
    ...details,
    warnings: [...(details?.warnings ?? []), ...numbers.warnings, ...caveatsOf(grid, variables)],
  };
}

export function measureFiltered(grid: Grid, { filter, variables }: FilterQuery): FilterNumbers {
  return measure(grid, settle(applyFilter(grid, filter)), variables);
}

/** The numbers, and a surface to draw. */
export function filterGrid(grid: Grid, { filter, variables, geometry_key }: FilterQuery): Filtered {
  const fields = fieldsOf(grid, variables);
  const cut = prepared(grid, filter);
  const { drawn, surface, cellIndices } = cut;
  return {
    ...measure(grid, cut, variables),
    geometry_key: surface.geometry_key,
    surface: surface.geometry_key === geometry_key ? undefined : surface,
    fields: fields.map((field) => {
      const values =
        field.association === 'point'
          ? interpolate(drawn.blend, field.values, field.components)
          : takeRows(field.values, cellIndices, field.components);
      return drawnField(grid, field, values);
    }),
  };
}
