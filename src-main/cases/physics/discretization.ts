// Whether the mesh's cells suit the solver and the load.
import { CELLS, describeCell, type CellType } from '../../mesh/cell-types';
import { countOf } from '../../mesh/edit/members';
import { spaceDimension } from '../../mesh/entity-names';
import type { EntityBlock, Mesh } from '../../mesh/model';
import { highestDimension } from '../../mesh/query/sides';
import { numberAt, stringAt } from '../../platform/json';
import { activeAxes } from './assignments';
import { thermalElement } from './conduction';
import { isAxisymmetric, kindOf } from './element-kinds';
import { setting, unlessSupplied, within, type Field, type Finding, type Source } from './field';
import { isForce, isPressure } from './load-readers';
import { NONLINEAR_LAW } from './material-needs';
import { appliedMaterials } from './materials';
import { extentsOf } from './mesh-questions';
import type { Model } from './model';

const SIMPLICES: CellType[] = [CELLS.triangle3, CELLS.tetrahedron4];
const CELLS_OF: Record<string, CellType[]> = {
  LaplacianElement: [...SIMPLICES, CELLS.hexahedron8, CELLS.hexahedron27],
  EulerianConvDiff: [...SIMPLICES, CELLS.quadrilateral4, CELLS.hexahedron8],
  vms: SIMPLICES,
  fractionalstep: SIMPLICES,
  qsvms: [...SIMPLICES, CELLS.quadrilateral4, CELLS.hexahedron8],
};
const NONLINEAR_ELEMENT = /Lagrangian|Corotational|^(Truss|Cable|CrBeam|Membrane)Element/;
const SLENDER = 4;
// With this many layers, linear simplices are within a few per cent in bending.
const ENOUGH_LAYERS = 12;

const meshSource = (model: Model): Source =>
  within(model, 'model_import_settings', 'input_filename');
const firstIds = ({ ids }: EntityBlock) => ({
  kind: 'elements' as const,
  ids: [...ids.subarray(0, 20)],
});

/** That of the elements, which may not be the solver's domain_size. */
export function dimensionOf({ physics, dimension }: Field, mesh: Mesh): number | null {
  const spaces = mesh.elements
    .filter((block) => kindOf(block) !== 'other')
    .flatMap(({ name }) => spaceDimension(name) ?? []);
  const actual =
    physics === 'structural'
      ? spaces.reduce((a, b) => Math.max(a, b), 0)
      : highestDimension(mesh.elements);
  return actual < 2 ? dimension : actual;
}

export function checkDomainSize(model: Model): Finding[] {
  const { mesh, dimension: actual, physics } = model;
  const dimension = numberAt(model.solver, 'domain_size');
  if (dimension === null || actual === dimension) return [];
  const source = within(model, 'domain_size');
  const fills = highestDimension(mesh.elements) === 3;
  return [
    {
      // Structural elements go by their own dimension, and only some schemes by the solver's.
      severity: physics !== 'structural' || fills ? 'error' : 'warning',
      type: 'WrongDomainSize',
      message: `domain_size is ${dimension}, but the mesh's elements are ${actual}D.`,
      hint: `Set it to ${actual}, or use another mesh.`,
      source,
      fixes: [setting(`Set domain_size to ${actual}`, source, actual)],
    },
  ];
}

/** The thermal and fluid solvers replace every element by one type of their own. */
export function checkReplacedCells(model: Model): Finding[] {
  const formulation = stringAt(model.solver, 'formulation', 'element_type') ?? 'vms';
  const ofFluid = model.solverType === 'monolithic' ? formulation : model.solverType;
  const element = model.physics === 'thermal' ? thermalElement(model) : ofFluid;
  if (!Object.hasOwn(CELLS_OF, element)) return [];
  const blocks = model.mesh.elements.filter(({ ids }) => ids.length > 0);
  const unfit = blocks.find(({ cell }) => !CELLS_OF[element].includes(cell));
  const odd = unfit ?? blocks.find(({ cell }) => cell !== blocks[0].cell);
  if (!odd) return [];
  return [
    {
      severity: 'error',
      type: 'UnsupportedCells',
      message: unfit
        ? `Kratos has no ${element} element for the mesh's ${describeCell(odd.cell)} cells.`
        : `The solver gives all elements one type, but the mesh mixes ${describeCell(blocks[0].cell)} and ${describeCell(odd.cell)} cells.`,
      hint: 'Use a mesh of 3-node triangles or 4-node tetrahedra.',
      source: meshSource(model),
      mesh_ids: firstIds(odd),
    },
  ];
}

export function checkPlainElements(model: Model): Finding[] {
  const { elements } = model.mesh;
  const plain = elements.find((block) => kindOf(block) === 'plain');
  if (!plain) return [];
  const isAll = elements.every((block) => kindOf(block) === 'plain');
  return [
    unlessSupplied(model.unknown, {
      severity: isAll ? 'error' : 'warning',
      type: 'PlainElements',
      message: `${plain.name} has no stiffness, and the structural solver does not replace it.`,
      hint: `Use a structural element, such as SmallDisplacement${plain.name}.`,
      source: meshSource(model),
      mesh_ids: firstIds(plain),
    }),
  ];
}

export function checkLinearity(model: Model): Finding[] {
  if (model.solver.analysis_type !== 'linear' || !/^(static|dynamic)$/.test(model.solverType))
    return [];
  const law = appliedMaterials(model).find((material) => NONLINEAR_LAW.test(material.law))?.law;
  const name = law ?? model.mesh.elements.find((block) => NONLINEAR_ELEMENT.test(block.name))?.name;
  if (!name) return [];
  const source = within(model, 'analysis_type');
  return [
    {
      severity: 'warning',
      type: 'NonlinearInLinearAnalysis',
      message: `${name} is nonlinear, but a linear analysis solves each step once and never reaches its equilibrium.`,
      hint: `Set analysis_type to non_linear, or use a linear ${law ? 'law' : 'element'}.`,
      source,
      fixes: [setting('Set analysis_type to non_linear', source, 'non_linear')],
    },
  ];
}

export function checkBending(model: Model): Finding[] {
  const { mesh, dimension } = model;
  const locks = (block: EntityBlock) =>
    kindOf(block) === 'solid' &&
    SIMPLICES.includes(block.cell) &&
    !isAxisymmetric(block) &&
    !block.name.includes('Mixed');
  if (mesh.elements.length === 0 || !mesh.elements.every(locks)) return [];
  const extents = extentsOf(mesh).slice(0, dimension);
  const [thickness, length] = [Math.min(...extents), Math.max(...extents)];
  const isAcross = (axis: number) => extents[axis] * SLENDER <= length;
  const bends =
    /^(eigenvalue|prebuckling)$/.test(model.solverType) ||
    model.assignments.some((load) =>
      isForce(load) ? activeAxes(load).some(isAcross) : isPressure(load),
    );
  const boxes = countOf(mesh, 'elements') / (dimension === 2 ? 2 : 6);
  const cellSize = (extents.reduce((volume, extent) => volume * extent) / boxes) ** (1 / dimension);
  const layers = Math.max(1, Math.round(thickness / cellSize));
  if (!bends || thickness * SLENDER > length || !(layers < ENOUGH_LAYERS)) return [];
  return [
    {
      severity: 'warning',
      type: 'StiffInBending',
      message: `Linear ${dimension === 2 ? 'triangles' : 'tetrahedra'} are too stiff in bending, and this slender body has about ${layers} through its thickness. Deflections will be too small.`,
      hint: 'Make the mesh quadratic: mdpa_convert_cells with linear_to_quadratic.',
      source: meshSource(model),
      model_part: model.roots[0],
    },
  ];
}
