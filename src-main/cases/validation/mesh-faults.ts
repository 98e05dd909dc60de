// What the faults of a mesh mean for the case that uses it.
import { isGeometryName } from '../../mesh/entity-names';
import type { MeshProblem } from '../../meshes/problem-schema';
import type { CaseMesh, InspectedCase } from '../inspect-case';
import { partsOfMeshes } from '../parts';
import type { Problem } from '../schema';
import { analysesOf, processBlocksOf, readerOf } from './analyses';
import { explainUnknown } from './names';
import { partSpots } from './part-names';
import type { Scope } from './scope';
import type { MeshFaults } from './tasks';

export interface CheckedMesh extends CaseMesh {
  faults: MeshFaults;
}

const ID_KINDS: Partial<Record<MeshProblem['code'], 'nodes' | 'conditions'>> = {
  unused_node: 'nodes',
  condition_without_parent: 'conditions',
};
// Their solvers turn inverted triangles and tetrahedra round before they start.
const REORIENTING = ['FluidDynamicsApplication', 'ConvectionDiffusionApplication'];

function asProblem({ severity, code, message, hint, file, line, ids }: MeshProblem): Problem {
  const type = code.replace(/(?:^|_)(.)/g, (_match, letter: string) => letter.toUpperCase());
  const kind = ID_KINDS[code] ?? 'elements';
  const mesh_ids: Problem['mesh_ids'] = ids.length > 0 ? { kind, ids } : undefined;
  return { severity, type, message, hint, file, line: line ?? undefined, mesh_ids };
}

function loadedOrphans(inspected: InspectedCase, { file, root, faults }: CheckedMesh): Problem[] {
  return analysesOf(inspected)
    .flatMap(processBlocksOf)
    .filter((block) =>
      /_conditions?_process$|thermal_face/.test(String(block.object.python_module)),
    )
    .flatMap((block) => {
      const spot = block.child('Parameters', 'model_part_name');
      const found = faults.orphans.find(
        ({ part }) => spot.text === (part ? `${root}.${part}` : root),
      );
      if (!found) return [];
      const message = `${spot.text} is loaded, but its condition ${found.ids[0]} lies on no element (${file}, line ${found.line}).`;
      const hint =
        "Give it the nodes of an element's face or edge. Kratos would load it as it stands.";
      const problem = spot.problem('error', 'ConditionWithoutParent', message, hint);
      return {
        ...problem,
        model_part: spot.text,
        mesh_ids: { kind: 'conditions', ids: found.ids },
      };
    });
}

function emptyPartsInUse(inspected: InspectedCase): Problem[] {
  const parts = partsOfMeshes(inspected.meshes);
  return partSpots(inspected)
    .flatMap(({ names }) => names)
    .filter(({ name }) => parts.get(name)?.isEmpty)
    .map(({ spot, name }) => {
      const message = `The part ${name} is empty, so nothing would be applied to it.`;
      const problem = spot.problem('error', 'EmptyPart', message, 'List its members in the mesh.');
      return { ...problem, model_part: name };
    });
}

function faultsOfMesh(inspected: InspectedCase, mesh: CheckedMesh): Problem[] {
  const loaded = loadedOrphans(inspected, mesh);
  const reader = readerOf(inspected, mesh.file)?.application ?? '';
  const isMended = mesh.faults.hasOnlySimplices && REORIENTING.includes(reader);
  const own = mesh.faults.problems.flatMap((fault): Problem | [] => {
    const { code } = fault;
    if (code === 'empty_part' || (code === 'condition_without_parent' && loaded.length > 0))
      return [];
    if (code !== 'inverted_element' || !isMended) return asProblem(fault);
    return { ...asProblem(fault), severity: 'warning', hint: 'This solver turns it round itself.' };
  });
  return [...own, ...loaded];
}

export function checkMeshFaults(inspected: InspectedCase, meshes: CheckedMesh[]): Problem[] {
  return [
    ...meshes.flatMap((mesh) => faultsOfMesh(inspected, mesh)),
    ...emptyPartsInUse(inspected),
  ];
}

export async function checkEntityNames(scope: Scope, { file, faults }: CheckedMesh) {
  const problems = new Map<string, Problem>();
  for (const { kind, name, line } of faults.blocks) {
    if (isGeometryName(name) || problems.has(name)) continue;
    const unknown = await explainUnknown(scope, kind, name);
    if (!unknown) continue;
    const { type, message, hint, install } = unknown;
    const fixes = install && [install];
    problems.set(name, { severity: 'error', type, message, hint, file, line, fixes });
  }
  return [...problems.values()];
}
