import { LRUCache } from 'lru-cache';
import { takeRows } from '../../mesh/edit/rows';
import { interpolate } from '../../mesh/filters/blend';
import { dimensionOf } from '../../mesh/filters/figure';
import type { Grid } from '../../mesh/grid';
import { MEGABYTE, sizeInMemory } from '../../meshes/file-cache';
import { caveatsOf } from '../derived/caveats';
import { drawnField, geometryKeyOf } from '../frames';
import { fieldsNamed } from '../variables';
import { applyFilter } from './apply';
import { numbersOn } from './numbers';
import type { Filter, Filtered } from './schema';
import { surfaceOf } from './surface';

const MAX_CUT_BYTES = 128 * MEGABYTE;
const MOST_CUTS = 16;

export interface FilterQuery {
  filter: Filter;
  variables: string[];
  /** Of a surface that the caller has. */
  geometry_key?: string;
}

function prepare(grid: Grid, filter: Filter) {
  const { whyEmpty, ...outcome } = applyFilter(grid, filter);
  return {
    ...outcome,
    ...surfaceOf(grid, geometryKeyOf(grid), outcome.drawn, filter.kind),
    emptyReason: dimensionOf(outcome.drawn.simplices) < 0 ? whyEmpty() : null,
  };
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

export function filterGrid(grid: Grid, { filter, variables, geometry_key }: FilterQuery): Filtered {
  const fields = [...new Set(variables)].flatMap((name) => fieldsNamed(grid, name));
  const { drawn, measured, details, surface, cellIndices, emptyReason } = prepared(grid, filter);
  const numbers = numbersOn(grid, measured ?? [drawn], fields);
  return {
    empty_reason: emptyReason,
    ...numbers,
    ...details,
    geometry_key: surface.geometry_key,
    surface: surface.geometry_key === geometry_key ? undefined : surface,
    fields: fields.map((field) => {
      const values =
        field.association === 'point'
          ? interpolate(drawn.blend, field.values, field.components)
          : takeRows(field.values, cellIndices, field.components);
      return drawnField(grid, field, values);
    }),
    warnings: [...(details?.warnings ?? []), ...numbers.warnings, ...caveatsOf(grid, variables)],
  };
}
