import { CELLS, type CellType } from '../../mesh/cell-types';
import { countOf } from '../../mesh/edit/members';
import type { Mesh } from '../../mesh/model';
import { highestDimension } from '../../mesh/query/sides';
import { MEGABYTE } from '../../meshes/file-cache';
import { stringAt } from '../../platform/json';
import { hasRotations } from './element-kinds';
import type { Field } from './field';
import { extentsOf, nodeMaskOf, remember } from './mesh-questions';
import type { CaseSize } from './schema';

// Fitted to Kratos' peak memory; docs/physics-checks.md has the measurements.
const STARTUP_MB = 87;
const BYTES_PER_ENTITY = 1350;
const BYTES_PER_ENTRY = { iterative: 57, planeFactor: 21, solidFactor: 15.5 };

/** How many nodes share an element with a typical node. */
const NEIGHBOURS = new Map<CellType, number>([
  [CELLS.line2, 3],
  [CELLS.triangle3, 7],
  [CELLS.triangle6, 12],
  [CELLS.quadrilateral4, 9],
  [CELLS.tetrahedron4, 14],
  [CELLS.tetrahedron10, 26],
  [CELLS.prism6, 19],
  [CELLS.hexahedron8, 24],
]);

interface Meshed {
  field: Field;
  mesh: Mesh;
}

function dofsOf({ field: { physics, dimension, solverType }, mesh }: Meshed): number | null {
  const nodes = countOf(mesh, 'nodes');
  if (physics === 'thermal' || solverType.endsWith('potentialflow')) return nodes;
  if (!physics || !dimension) return null;
  if (physics === 'fluid') return nodes * (dimension + 1);
  const turning = remember(mesh, ['turning nodes'], () =>
    nodeMaskOf(mesh, mesh.elements.filter(hasRotations)).reduce((sum, turns) => sum + turns, 0),
  );
  return nodes * dimension + turning * (dimension === 2 ? 1 : 3);
}

function linearSolverOf({ solver, physics }: Field): string {
  const named = stringAt(solver, 'linear_solver_settings', 'solver_type')?.split('.').at(-1);
  return named ?? (physics === 'structural' ? 'sparse_lu' : 'amgcl');
}

function bytesOf(meshed: Meshed): number {
  const { field, mesh } = meshed;
  const nodes = Math.max(1, countOf(mesh, 'nodes'));
  const dofs = dofsOf(meshed) ?? 0;
  const neighbours = mesh.elements.map(({ cell }) => NEIGHBOURS.get(cell) ?? 2.2 * cell.nodeCount);
  const entries = (dofs ** 2 / nodes) * neighbours.reduce((a, b) => Math.max(a, b), 1);
  const model = BYTES_PER_ENTITY * (nodes + countOf(mesh, 'elements'));
  const isSolid = highestDimension(mesh.elements) === 3;
  // The nodes in a cut across the body's length decide how much a factorization fills in.
  const [long, middle, short] = extentsOf(mesh).toSorted((a, b) => b - a);
  const section = isSolid
    ? Math.cbrt((nodes ** 2 * middle * short) / long ** 2)
    : Math.sqrt((nodes * middle) / long);
  const solver = linearSolverOf(field);
  if (!/(^|_)(lu|qr|llt|ldlt|cholmod|umfpack)/.test(solver) || solver.startsWith('skyline')) {
    const band = solver.startsWith('skyline') ? (16 * section * dofs ** 2) / nodes : 0;
    return model + entries * BYTES_PER_ENTRY.iterative + (band || 0);
  }
  const fill = isSolid
    ? BYTES_PER_ENTRY.solidFactor * Math.sqrt(section)
    : BYTES_PER_ENTRY.planeFactor * Math.log(nodes);
  return model + entries * Math.max(fill || 0, BYTES_PER_ENTRY.iterative);
}

/** Coupled solvers add up. Of stages that solve one physics on one mesh, the largest counts. */
export function sizeOf(all: Meshed[]): CaseSize {
  const largestFirst = all.toSorted((a, b) => bytesOf(b) - bytesOf(a));
  const solvers = largestFirst.filter(
    (one) =>
      one ===
      largestFirst.find(
        ({ mesh, field }) => mesh === one.mesh && field.physics === one.field.physics,
      ),
  );
  const meshes = [...new Set(all.map(({ mesh }) => mesh))];
  const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
  const dofs = solvers.map(dofsOf).filter((count) => count !== null);
  const isKnown = dofs.length === solvers.length;
  return {
    nodes: sum(meshes.map((mesh) => countOf(mesh, 'nodes'))),
    elements: sum(meshes.map((mesh) => countOf(mesh, 'elements'))),
    conditions: sum(meshes.map((mesh) => countOf(mesh, 'conditions'))),
    dofs: isKnown ? sum(dofs) : null,
    linear_solver: isKnown ? linearSolverOf(solvers[0].field) : null,
    memory_mb: isKnown ? Math.round(STARTUP_MB + sum(solvers.map(bytesOf)) / MEGABYTE) : null,
  };
}
