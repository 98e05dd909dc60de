// Fields that follow from those in a file. Their values are computed when first read.
import type { Field, Grid } from '../../mesh/grid';
import { WorkbenchError } from '../../platform/errors';
import { principalStresses } from './principal';

export const SAFETY_FACTOR = 'SAFETY_FACTOR';
const NODAL_VON_MISES = 'NODAL_VON_MISES_STRESS';
export const OUT_OF_PLANE = 'OUT_OF_PLANE_STRESS';
export const CELL_STRESS = 'CAUCHY_STRESS_VECTOR';
const NODAL_STRESS = 'NODAL_CAUCHY_STRESS_VECTOR';
const PRINCIPALS = ['MAX', 'MID', 'MIN'].map((rank) => `${rank}_PRINCIPAL_STRESS`);
/** As in the worker: an unstressed node would have an infinite one. */
const LARGEST_SAFETY_FACTOR = 1000;

export function storedField({ fields }: Grid, name: string): Field | undefined {
  return fields.find((field) => field.name === name);
}

function lazyScalar(name: string, { association }: Field, compute: () => Float64Array): Field {
  let values: Float64Array | undefined;
  return {
    name,
    association,
    components: 1,
    get values() {
      return (values ??= compute());
    },
  };
}

function principalFields(prefix: string, stresses?: Field, across?: Field): Field[] {
  if (!stresses) return [];
  return PRINCIPALS.map((name, rank) =>
    lazyScalar(prefix + name, stresses, () => principalStresses(stresses, rank, across?.values)),
  );
}

function derive(grid: Grid): Field[] {
  // Only the workbench's own files tell plane strain from plane stress.
  if (!storedField(grid, NODAL_VON_MISES)) return [];
  const derived = [
    ...principalFields('NODAL_', storedField(grid, NODAL_STRESS)),
    ...principalFields('', storedField(grid, CELL_STRESS), storedField(grid, OUT_OF_PLANE)),
  ];
  return derived.filter(({ name }) => !storedField(grid, name));
}

const known = new WeakMap<Field[], Field[]>();

/** The file's own fields, and then the derived ones. */
export function allFields(grid: Grid): Field[] {
  const fields = known.get(grid.fields) ?? [...grid.fields, ...derive(grid)];
  known.set(grid.fields, fields);
  return fields;
}

/** The stored variables that it takes to give these. */
export function inputsOf(variables: string[]): string[] {
  const inputs = variables.flatMap((name) => {
    if (PRINCIPALS.includes(name)) return [CELL_STRESS, OUT_OF_PLANE];
    return PRINCIPALS.some((principal) => name === `NODAL_${principal}`) ? [NODAL_STRESS] : [name];
  });
  return [...new Set(inputs)];
}

/** The same grid, with a safety factor against one yield stress in place of its materials'. */
export function withYieldStress(grid: Grid, yieldStress?: number): Grid {
  if (yieldStress === undefined) return grid;
  const stress = storedField(grid, NODAL_VON_MISES);
  if (!stress) {
    throw new WorkbenchError(
      'UnknownVariable',
      `The result has no ${NODAL_VON_MISES} to compare.`,
      {
        status: 404,
        hint: 'A safety factor needs the job_id or session_id of a run with solids, shells or trusses.',
      },
    );
  }
  const factors = lazyScalar(SAFETY_FACTOR, stress, () =>
    stress.values.map((value) => Math.min(yieldStress / value, LARGEST_SAFETY_FACTOR)),
  );
  const others = grid.fields.filter(({ name }) => name !== SAFETY_FACTOR);
  return { ...grid, fields: [...others, factors] };
}
