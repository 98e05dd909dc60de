import { WorkbenchError } from '../../platform/errors';
import { CELLS, describeCell, type CellType } from '../cell-types';
import { shapeOfName, spaceDimension } from '../entity-names';
import { ENTITY_KINDS, type EntityBlock, type Mesh } from '../model';
import { cornerCell, orderOf } from '../shape-functions';
import { bisectionPatterns, isSimplex, type LocalRefinement } from './bisection';
import {
  quadraticCell,
  refinement,
  reordering,
  tetrahedralization,
  triangulation,
  type Pattern,
} from './convert-cells-patterns';
import { siblingName, stemOf } from './derived-names';

export const CONVERSION_MODES = [
  'quad_to_tri',
  'hex_to_tet',
  'quadratic_to_linear',
  'linear_to_quadratic',
  'refine_uniform',
] as const;

export interface ConversionOptions {
  mode: (typeof CONVERSION_MODES)[number];
  element_name?: string | null;
  condition_name?: string | null;
  /** Confines `refine_uniform` to some elements, if all are triangles or tetrahedra. */
  local?: LocalRefinement;
}

const hasQuadFace = ({ faces }: CellType) => faces.some(({ cell }) => cell.cornerCount === 4);
export const hasCentreNode = (cell?: CellType) =>
  cell === CELLS.quadrilateral9 || cell === CELLS.hexahedron27;

function refuse(message: string, hint: string): never {
  throw new WorkbenchError('InvalidArguments', message, { hint });
}

function existsOnlyWithCentre({ name, cell }: EntityBlock): boolean {
  const exists = (isFull: boolean) =>
    siblingName(
      'elements',
      stemOf(name),
      quadraticCell(cell.family, isFull),
      spaceDimension(name) ?? 3,
    );
  return exists(true) !== undefined && exists(false) === undefined;
}

/** Whether quadrilaterals get 9 nodes and hexahedra 27, and not 8 and 20. */
function wantsCentres(mesh: Mesh, { element_name }: ConversionOptions): boolean {
  if (mesh.elements.some(({ cell }) => hasCentreNode(cell))) return true;
  if (element_name) return hasCentreNode(shapeOfName('elements', element_name));
  return mesh.elements.some(existsOnlyWithCentre);
}

/** Gives the pattern for each type of cell, or none for one that stays as it is. */
export function patternsFor(
  mesh: Mesh,
  options: ConversionOptions,
): (cell: CellType) => Pattern | undefined {
  const { mode } = options;
  const xyz = mesh.nodes.coordinates;
  const cells = ENTITY_KINDS.flatMap((kind) => mesh[kind].map(({ cell }) => cell));
  if (mode === 'quadratic_to_linear') {
    return (cell) => (orderOf(cell) > 1 ? reordering(cornerCell(cell)) : undefined);
  }
  const cubic = cells.find((cell) => orderOf(cell) > 2);
  if (cubic) {
    refuse(`${mode} cannot take a ${describeCell(cubic)}.`, 'Use quadratic_to_linear first.');
  }
  if (mode === 'refine_uniform') {
    if (options.local && cells.every(isSimplex)) return bisectionPatterns(mesh, options.local);
    return (cell) => (cell.dimension > 0 ? refinement(cell, xyz) : undefined);
  }
  if (mode === 'linear_to_quadratic') {
    const isFull = wantsCentres(mesh, options);
    if (isFull && cells.some(({ family }) => family === 'prism' || family === 'pyramid')) {
      refuse(
        'Kratos has no prism or pyramid whose faces match those of a 27-node hexahedron.',
        'Give a 20-node type as element_name.',
      );
    }
    return (cell) =>
      cell.dimension > 0 && orderOf(cell) === 1
        ? reordering(quadraticCell(cell.family, isFull))
        : undefined;
  }
  const solid = cells.find(hasQuadFace);
  if (mode === 'quad_to_tri' && solid) {
    refuse(
      `Triangles would not match the faces of a ${describeCell(solid)}.`,
      'Use hex_to_tet, which splits the solids and their faces alike.',
    );
  }
  return (cell) => {
    if (hasQuadFace(cell)) return tetrahedralization(cell);
    if (cell.family !== 'quadrilateral') return undefined;
    if (mode === 'quad_to_tri') return triangulation(cell, xyz);
    return solid && triangulation(cell);
  };
}
