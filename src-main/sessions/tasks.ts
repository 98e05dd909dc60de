import { LRUCache } from 'lru-cache';
import { readGrid } from '../mesh/formats/vtk/read';
import type { Field, Grid } from '../mesh/grid';
import { inputsOf } from '../results/derived/fields';
import { frameFields, skinOf } from '../results/frames';

// A live model's mesh crosses over once; after that only the fields that are shown do.
const grids = new LRUCache<string, Grid>({
  max: 16,
  ttl: 600_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

/** These hold for one state only, so the solver may no longer have them. */
const DESIGN_FIELD = /^(SENSITIVITY|ERROR_INDICATOR)_/;

interface FrameInput {
  key: string;
  /** The mesh with all its fields, if the key is new. */
  vtu?: Uint8Array;
  fields: Field[];
  variables: string[];
  geometryKey?: string;
}

/** These run in the compute process. */
export const sessionTasks = {
  /** Undefined if the mesh is not here, and must be sent. */
  liveFrame({ key, vtu, fields, variables, geometryKey }: FrameInput) {
    if (vtu) grids.set(key, readGrid(Buffer.from(vtu.buffer, vtu.byteOffset, vtu.length), key));
    const grid = grids.get(key);
    if (!grid) return undefined;
    const isReplaced = (old: Field) =>
      fields.some(({ name, association }) => name === old.name && association === old.association);
    const isOutdated = ({ name }: Field) =>
      !vtu && DESIGN_FIELD.test(name) && variables.includes(name);
    const kept = grid.fields.filter((old) => !isReplaced(old) && !isOutdated(old));
    grid.fields = [...kept, ...fields].sort(byPlace);
    const isCurrent = (name: string) =>
      fields.some((field) => inputsOf([name]).includes(field.name));
    const current = vtu ? variables : variables.filter(isCurrent);
    const frame = frameFields(grid, [...new Set(current)]);
    return frame.geometry_key === geometryKey ? frame : { ...frame, surface: skinOf(grid).surface };
  },
};

function byPlace(first: Field, second: Field): number {
  return (
    second.association.localeCompare(first.association) || first.name.localeCompare(second.name)
  );
}

export type SessionTasks = typeof sessionTasks;
