import type { Field, Grid } from '../mesh/grid';
import type { Surface } from '../meshes/surface-schema';
import type { SurfaceField } from '../results/field-schema';
import { filterGrid } from '../results/filters/filter-grid';
import type { Filter } from '../results/filters/schema';
import { onSkin, skinOf } from '../results/frames';

const NONE = new Uint32Array();

/** Something to draw, and the values of any field on it. */
export interface Figure {
  surface: Surface;
  valuesOf(field: Field): SurfaceField | undefined;
}

export function skinFigure(grid: Grid): Figure {
  const skin = skinOf(grid);
  return { surface: skin.surface, valuesOf: (field) => onSkin(grid, field, skin) };
}

/** The model's sharp edges alone, which show where a filter's figure lies. */
export function outlineFigure(grid: Grid): Figure {
  const { surface, valuesOf } = skinFigure(grid);
  return {
    valuesOf,
    surface: {
      ...surface,
      geometry_key: `outline-${surface.geometry_key}`,
      curved: undefined,
      triangles: NONE,
      triangle_cells: NONE,
      edges: NONE,
    },
  };
}

export function filterFigure(grid: Grid, filter: Filter, fields: Field[]) {
  const variables = fields.map(({ name }) => name);
  const { surface, empty_reason, ...filtered } = filterGrid(grid, { filter, variables });
  if (!surface) throw new Error('The filter gave no surface.');
  const valuesOf = ({ name, association }: Field) =>
    filtered.fields.find((field) => field.name === name && field.association === association);
  return {
    figure: { surface, valuesOf },
    warnings: empty_reason ? [`The filter leaves nothing. ${empty_reason}`] : filtered.warnings,
    arrowScale: filtered.length_per_unit,
  };
}
