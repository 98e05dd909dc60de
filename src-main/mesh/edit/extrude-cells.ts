// What each cell becomes when it is swept along z.
import { WorkbenchError } from '../../platform/errors';
import { CELLS, describeCell, type CellFamily, type CellType } from '../cell-types';
import { ENTITY_KINDS, type EntityBlock, type EntityKind, type Mesh } from '../model';
import { areaVector } from '../query/measure';
import { cornerCell, orderOf } from '../shape-functions';
import { checkNameFits } from './boundary';
import { hasCentreNode } from './convert-cells-modes';
import { quadraticCell, referencePoints } from './convert-cells-patterns';
import { derivedName, stemOf } from './derived-names';
import { flipCells } from './flip';
import { rowsWhere } from './rows';

const SWEPT: Partial<Record<CellFamily, CellType>> = {
  point: CELLS.line2,
  line: CELLS.quadrilateral4,
  triangle: CELLS.prism6,
  quadrilateral: CELLS.hexahedron8,
};

export function refuseExtrusion(message: string, hint: string): never {
  throw new WorkbenchError('InvalidArguments', message, { hint });
}

export interface Sweep {
  cell: CellType;
  /** For each node: its place in the flat cell, and its height in half layers. */
  nodes: { place: number; step: number }[];
}

/** Gives the sweep of each type of cell, such that all of a mesh's fit together. */
export function sweepsFor(mesh: Mesh): (flat: CellType) => Sweep {
  const cells = ENTITY_KINDS.flatMap((kind) => mesh[kind].map(({ cell }) => cell));
  const isQuadratic = cells.some((cell) => orderOf(cell) === 2);
  const isFull = cells.some(hasCentreNode);
  if (isFull && (cells.includes(CELLS.triangle6) || cells.includes(CELLS.quadrilateral8))) {
    refuseExtrusion(
      'The faces of 27-node hexahedra would not match those of the other quadratic cells.',
      'Use mdpa_convert_cells with quadratic_to_linear, then with linear_to_quadratic.',
    );
  }
  return (flat) => {
    const linear = SWEPT[flat.family];
    if (!linear || orderOf(flat) > 2) {
      refuseExtrusion(
        `A ${describeCell(flat)} cannot be extruded.`,
        'Give a mesh of linear or quadratic lines, triangles and quadrilaterals in the x-y plane.',
      );
    }
    const isCurved = flat.dimension === 0 ? isQuadratic : orderOf(flat) === 2;
    const cell = isCurved ? quadraticCell(linear.family, isFull) : linear;
    const footprint = (point: number[]) => point.slice(0, flat.dimension).join();
    const places = referencePoints(flat).map(footprint);
    const nodes = referencePoints(cell).map((point) => ({
      place: places.indexOf(footprint(point)),
      step: 2 * point[flat.dimension],
    }));
    return { cell, nodes };
  };
}

/** The block's connectivity, turned so that sweeping it gives positive solids and keeps sides. */
export function readyToSweep(xyz: Float64Array, block: EntityBlock, isDownward: boolean) {
  const { cell, connectivity } = block;
  const corners = cornerCell(cell);
  const area = new Float64Array(3);
  const rows = rowsWhere(block.ids.length, (row) => {
    if (cell.dimension < 2) return isDownward;
    areaVector(area, xyz, corners, connectivity, row * cell.nodeCount);
    return area[2] < 0 !== isDownward;
  });
  return flipCells(cell, connectivity, rows);
}

function sweptStem(kind: EntityKind, { name, cell }: EntityBlock): string {
  const stem = stemOf(name);
  if (kind === 'conditions') return stem.replace(/Line(?!ar)/, 'Surface').replace('Point', 'Line');
  const isMember = cell.dimension === 1 && /Truss|Beam/.test(stem);
  return isMember ? 'ShellThinElementCorotational' : stem;
}

export function sweptName(
  kind: EntityKind,
  block: EntityBlock,
  cell: CellType,
  chosen: Map<string, string>,
  notes: Set<string>,
): string {
  if (block.name.includes('LineLoad')) {
    notes.add(
      'A positive POSITIVE_FACE_PRESSURE pulls on an outward edge in 2D, but pushes on an outward face in 3D. Change its sign to keep the load.',
    );
  }
  const given = chosen.get(block.name);
  if (given !== undefined && kind !== 'geometries') {
    checkNameFits(kind, given, cell);
    return given;
  }
  const argument = kind === 'elements' ? 'element_names' : 'condition_names';
  const stem = sweptStem(kind, block);
  const name = derivedName({ kind, name: block.name, cell, stem, space: 3, argument }, notes);
  if (stem !== stemOf(block.name) && name.startsWith(stem)) {
    notes.add(`${block.name} became ${name}, which takes other loads or properties.`);
  }
  return name;
}
