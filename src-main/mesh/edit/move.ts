import { ENTITY_KINDS, NO_SIZE, type Mesh } from '../model';
import { boundsOf } from '../query/bounds';
import { partsByPath } from '../query/parts';
import { chooseNodes, type NodeChoice } from '../select/choose';
import { defaultTolerance } from '../select/selector';
import { mirroring, rotation, scaling, translation } from './affine';
import { cadCellsWithin } from './keep';
import { describeLosses } from './losses';
import { allExcept } from './members';
import { refuseEdit, refuseUnused } from './refuse';
import { maskOf } from './rows';
import { isPlaneMesh, keepsPlane, transformMesh, type Affine } from './transform';

const COMPONENT = /_(?:[XYZ]|[XYZ]{2})$/;
/** Far beyond any model, and low enough for volumes not to overflow. */
const MAX_COORDINATE = 1e100;

/** Cells on nodes that moved by themselves no longer lie on their CAD face. */
export function leaveCad(mesh: Mesh, moved: Uint32Array) {
  if (!mesh.cad) return { mesh, notes: [] };
  const unmoved = maskOf(mesh.nodes.ids.length, allExcept(mesh, 'nodes', moved));
  const left = { ...mesh, cad: { ...mesh.cad, cells: cadCellsWithin(mesh.cad.cells, unmoved) } };
  const note = 'The CAD model has not moved with these nodes, so meshing it again undoes the move.';
  return { mesh: left, notes: [note, ...describeLosses(mesh, left)] };
}

function directedValues(mesh: Mesh): string[] {
  const parts = partsByPath(mesh.parts).map(([, part]) => part);
  const entries = [
    ...[mesh, ...parts, ...mesh.legacyMeshes].flatMap(({ data }) => data),
    ...mesh.properties.flatMap((properties) => properties.entries),
  ].filter(({ variable, value }) => Array.isArray(value) || COMPONENT.test(variable));
  const blocks = [...mesh.nodalData, ...mesh.elementalData, ...mesh.conditionalData].filter(
    ({ variable, sizes }) => (sizes.at(0) ?? NO_SIZE) !== NO_SIZE || COMPONENT.test(variable),
  );
  const tables = mesh.tables.filter(({ yName }) => COMPONENT.test(yName));
  const tied = mesh.constraints.flatMap(({ variables }) => variables);
  return [
    ...new Set([
      ...[...entries, ...blocks].map(({ variable }) => variable),
      ...tables.map(({ id }) => `table ${id}`),
      ...tied.filter((name) => COMPONENT.test(name)).map((name) => `constraints on ${name}`),
    ]),
  ];
}

/** Whether some axis ends up pointing another way. */
function turns(matrix: Affine): boolean {
  return matrix.some((value, i) => (i % 5 === 0 ? value <= 0 : i % 4 !== 3 && value !== 0));
}

export function applyAffine(mesh: Mesh, matrix: Affine, chosen?: Uint32Array) {
  const some = chosen?.length === mesh.nodes.ids.length ? undefined : chosen;
  const moved = transformMesh(mesh, matrix, some);
  const { min, max } = boundsOf(moved.nodes.coordinates);
  if (![...matrix, ...min, ...max].every((value) => Math.abs(value) < MAX_COORDINATE)) {
    refuseEdit(`Coordinates would exceed ${MAX_COORDINATE}.`, 'Check the numbers and their unit.');
  }
  const edited = some ? leaveCad(moved, some) : { mesh: moved, notes: [] };
  const notes: string[] = [...edited.notes];
  const unturned = turns(matrix) ? directedValues(mesh) : [];
  if (unturned.length > 0) {
    notes.push(`These keep their global axes and were not turned: ${unturned.join(', ')}.`);
  }
  if (isPlaneMesh(mesh) && !keepsPlane(matrix) && max[2] - min[2] > defaultTolerance(moved)) {
    notes.push('The mesh has 2D types but has left the x-y plane, and Kratos ignores z for those.');
  }
  return { mesh: edited.mesh, notes };
}

type Vector = number[] | null;

interface Operation {
  operation: 'translate' | 'rotate' | 'scale' | 'mirror';
  vector?: Vector;
  angle?: number | null;
  axis?: Vector;
  origin?: Vector;
  factors?: number | Vector;
  point?: Vector;
  normal?: Vector;
}

function matrixOf({ operation, vector, angle, axis, origin, factors, point, normal }: Operation) {
  const missing = (name: string) => refuseEdit(`${operation} needs ${name}.`, `Give ${name}.`);
  switch (operation) {
    case 'translate':
      refuseUnused(operation, { angle, axis, origin, factors, point, normal });
      return translation(vector ?? missing('vector'));
    case 'rotate':
      refuseUnused(operation, { vector, factors, point, normal });
      return rotation(angle ?? missing('angle'), axis ?? [0, 0, 1], origin ?? []);
    case 'scale':
      refuseUnused(operation, { vector, angle, axis, point, normal });
      return scaling([factors ?? missing('factors')].flat(), origin ?? []);
    case 'mirror':
      refuseUnused(operation, { vector, angle, axis, origin, factors });
      return mirroring(normal ?? missing('normal'), point ?? []);
  }
}

function countReordered(before: Mesh, after: Mesh): number {
  let count = 0;
  for (const kind of ENTITY_KINDS) {
    before[kind].forEach(({ cell, connectivity }, block) => {
      const reordered = after[kind][block].connectivity;
      if (reordered === connectivity) return;
      // Every flip changes the second node.
      for (let i = 1; i < reordered.length; i += cell.nodeCount) {
        if (reordered[i] !== connectivity[i]) count++;
      }
    });
  }
  return count;
}

export function transformNodes(mesh: Mesh, options: Operation & NodeChoice) {
  const matrix = matrixOf(options);
  const chosen = options.node_ids || options.selector ? chooseNodes(mesh, options) : undefined;
  const moved = applyAffine(mesh, matrix, chosen);
  const nodes = (chosen ?? mesh.nodes.ids).length;
  return { ...moved, result: { nodes, reoriented_entities: countReordered(mesh, moved.mesh) } };
}
