import { useState } from 'react';
import { call } from '../client/call';
import { baseName } from '../client/paths';
import type { InspectedMesh } from '../client/types';
import { NumberField, useFields } from '../shell/controls/fields';
import { formError } from '../shell/controls/form-dialog';
import { EditForm, type MeshFormProps } from './edit-form';
import { freePathBeside } from './free-path';
import { roundLength, shortestSide, SYSTEM_LENGTHS } from './lengths';
import { StoredMeshReport } from './mesh-destination';
import { solvedPhysics } from './physics';
import { storeMesh } from './store-mesh';

const MOST_LAYERS = 10_000;

/** The plane case stays whole: its law, supports and loads would all be wrong on a solid. */
async function extrude(
  { path, description, summary }: MeshFormProps['mesh'],
  depth: number,
  layers: number,
) {
  if (layers > MOST_LAYERS) throw formError(`An extrusion has at most ${MOST_LAYERS} layers.`);
  const output = await freePathBeside(path, '_3d.mdpa');
  const heights = Array.from({ length: layers }, () => depth / layers);
  const { units, analysis_type } = description;
  const physics = solvedPhysics(analysis_type) ?? undefined;
  const needsTetrahedra = physics === 'thermal' || physics === 'fluid';
  // Once they are split into triangles, the store gives the walls the types of the physics.
  const edges = Object.keys(summary?.conditions_by_type ?? {}).filter((name) =>
    name.endsWith('2N'),
  );
  const walls = Object.fromEntries(edges.map((name) => [name, 'SurfaceCondition3D4N']));
  const condition_names = needsTetrahedra ? walls : undefined;
  const { warnings } = await call('mdpa_extrude', { path, output, heights, condition_names });
  if (needsTetrahedra) await call('mdpa_convert_cells', { path: output, mode: 'hex_to_tet' });
  const stored = await storeMesh({
    name: baseName(output),
    path: output,
    physics,
    ...(units && { units, length_unit: SYSTEM_LENGTHS[units] }),
  });
  return { ...stored, warnings: [...warnings, ...stored.warnings] };
}

export function ExtrudeForm({ mesh }: MeshFormProps) {
  const [{ depth, layers }, field] = useFields({
    depth: mesh.summary ? roundLength(shortestSide(mesh.summary.bounding_box)) : NaN,
    layers: 4,
  });
  const [stored, setStored] = useState<InspectedMesh | null>(null);
  if (stored) {
    const hint =
      'The open case is unchanged. A new case needs its own material, supports and loads.';
    return <StoredMeshReport title="Extruded the mesh" hint={hint} mesh={stored} />;
  }
  return (
    <EditForm
      mesh={mesh}
      title="Extrude the mesh"
      hint="Makes a solid along Z, in a new file. This case keeps its flat mesh, since its material law, supports and loads do not fit a solid."
      submitLabel="Extrude"
      onSubmit={() => extrude(mesh, depth, layers).then(setStored)}
    >
      <NumberField label="Depth" rule="positive" unit={mesh.unit} {...field('depth')} />
      <NumberField label="Layers" rule="count" {...field('layers')} />
    </EditForm>
  );
}
