import { withFormulation, type Formulation } from '../../mesh/import/formulation';
import { retypeMesh, spaceOf } from '../../mesh/import/retype';
import { solverLimits } from '../../mesh/import/solver-limits';
import { sequence } from '../../mesh/columns';
import { addToPart } from '../../mesh/edit/parts';
import type { Mesh } from '../../mesh/model';
import { membersOf, partsByPath } from '../../mesh/query/parts';
import { summarizeQuality } from '../../mesh/query/quality';
import { editTask, meshFiles } from '../mesh-files';
import { summarizeMesh } from '../summary';
import { findProblems } from '../validation';
import { factsOf } from './facts';
import type { Physics } from './schema';

const STRUCTURAL_ELEMENT = /Displacement|Lagrangian|Shell|Membrane|Truss|Beam|Cable|Spring|Nodal/;

/** Only a structural solver keeps the types of the file, so a choice among those must stand. */
function suits({ elements }: Mesh, physics: Physics): boolean {
  return physics === 'structural' && elements.some(({ name }) => STRUCTURAL_ELEMENT.test(name));
}

/** A case's material needs a part that holds every element. */
function withWholePart(mesh: Mesh): { mesh: Mesh; wholePart: string } {
  const count = mesh.elements.reduce((sum, { ids }) => sum + ids.length, 0);
  const parts = new Map(partsByPath(mesh.parts));
  const whole = [...parts].filter(([, part]) => membersOf(part, 'elements').length === count);
  const names = whole.map(([name]) => name);
  if (names.length > 0) return { mesh, wholePart: names.includes('domain') ? 'domain' : names[0] };
  let wholePart = 'domain';
  while (parts.has(wholePart)) wholePart = `whole_${wholePart}`;
  const members = { elements: sequence(count), nodes: sequence(mesh.nodes.ids.length) };
  return { mesh: addToPart(mesh, wholePart, members), wholePart };
}

export const storeTasks = {
  async meshFacts({ file }: { file: string }) {
    return factsOf((await meshFiles.read(file)).mesh);
  },

  async examineMesh({ file }: { file: string }) {
    const read = await meshFiles.read(file);
    return {
      quality: summarizeQuality(read.mesh),
      summary: summarizeMesh(read.mesh, read.hasBom),
      problems: findProblems(read, file),
    };
  },

  fitMeshToCase: editTask((stored, options: { physics: Physics; formulation: Formulation }) => {
    const typed = suits(stored, options.physics) ? stored : retypeMesh(stored, options.physics);
    const { formulation } = options;
    const space = formulation.cells === 'surface' ? 3 : spaceOf(typed);
    const { mesh, wholePart } = withWholePart(withFormulation(typed, formulation, space));
    const { boundaries, groups } = factsOf(mesh);
    const result = { space: spaceOf(mesh), wholePart, boundaries: Object.keys(boundaries), groups };
    return { mesh, result, notes: solverLimits(mesh, options.physics) };
  }),
};

export type StoreTasks = typeof storeTasks;
